from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("exchange", "0001_initial")]

    operations = [
        migrations.AddField(
            "webhook",
            "obstacle",
            models.CharField(
                blank=True,
                default="",
                max_length=10,
                choices=[
                    ("token", "Token"),
                    ("access", "Access"),
                    ("channel", "Channel"),
                    ("forum", "Forum"),
                ],
            ),
        ),
        migrations.AlterField(
            "webhook",
            "state",
            models.CharField(
                default="connected",
                max_length=10,
                choices=[
                    ("connected", "Connected"),
                    ("failing", "Failing"),
                    ("refused", "Refused"),
                    ("stopped", "Stopped"),
                    ("deleted", "Deleted"),
                ],
            ),
        ),
    ]
