from django.db import migrations, models

import charforge.characters.kinds


class Migration(migrations.Migration):
    """No row is rewritten: the old sentences stay in their columns."""

    dependencies = [("characters", "0007_tracks_as_stats")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("entry", "summary", "summary_text"),
                migrations.RenameField("entry", "note", "note_text"),
                migrations.RenameField("entry", "reason", "reason_text"),
                migrations.AlterField(
                    "entry", "summary_text", models.TextField(blank=True, db_column="summary")
                ),
                migrations.AlterField(
                    "entry", "note_text", models.TextField(blank=True, db_column="note")
                ),
                migrations.AlterField(
                    "entry",
                    "reason_text",
                    models.CharField(blank=True, db_column="reason", max_length=200),
                ),
                migrations.AlterField(
                    "entry",
                    "kind",
                    models.CharField(
                        choices=charforge.characters.kinds.kind_choices, max_length=16
                    ),
                ),
            ]
        ),
        migrations.AddField("entry", "messages", models.JSONField(null=True)),
    ]
