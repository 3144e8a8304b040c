from django.db import migrations, models

ANSWERS = "characters_entry_answers_id_93fb3b60"


class Migration(migrations.Migration):
    dependencies = [("characters", "0009_editions")]

    operations = [
        migrations.AddIndex("entry", models.Index(fields=["seat"], name="log_of_seat")),
        # On SQLite, AlterField would copy every log to drop one index.
        migrations.RunSQL(
            f"DROP INDEX {ANSWERS}",
            f"CREATE INDEX {ANSWERS} ON characters_entry (answers_id)",
            state_operations=[
                migrations.AlterField(
                    "entry",
                    "answers",
                    models.ForeignKey(
                        "characters.entry",
                        models.CASCADE,
                        null=True,
                        related_name="answered_by",
                        db_index=False,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            "entry",
            models.Index(
                fields=["answers"], condition=models.Q(answers__isnull=False), name="follow_ups"
            ),
        ),
    ]
