from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_refused_seats")]

    operations = [
        migrations.RenameModel("Receipt", "IdempotencyRecord"),
        migrations.RenameModel("Skill", "CampaignSkill"),
    ]
