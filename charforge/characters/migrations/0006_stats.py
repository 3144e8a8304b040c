from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_withdrawn_calls")]

    operations = [
        migrations.RenameModel("Score", "Stat"),
        migrations.AlterField(
            "stat",
            "character",
            models.ForeignKey(
                "characters.character", models.CASCADE, related_name="stats", db_index=False
            ),
        ),
        migrations.AlterField("stat", "key", models.CharField(max_length=244)),
        migrations.AlterField("stat", "value", models.IntegerField()),
    ]
