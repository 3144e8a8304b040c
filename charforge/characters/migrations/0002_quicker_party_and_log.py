from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        migrations.AddIndex(
            "score",
            models.Index(
                fields=["character"],
                condition=models.Q(ticks=1) | models.Q(due__gt=0),
                name="marked_scores",
            ),
        ),
    ]
