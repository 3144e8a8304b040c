from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_editions")]

    operations = [
        migrations.AddIndex(
            "idempotencyrecord", models.Index(fields=["at"], name="records_by_age")
        ),
    ]
