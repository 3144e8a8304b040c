from typing import Any

from django.db import migrations, models

from charforge.core.db.rows import QuickDecoder, QuickEncoder

QUICK: dict[str, Any] = {"encoder": QuickEncoder, "decoder": QuickDecoder}


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        # The columns are as they were, and SQLite would copy the whole log to alter them.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("entry", "detail", models.JSONField(default=dict, **QUICK)),
                migrations.AlterField("entry", "rolls", models.JSONField(default=list, **QUICK)),
            ]
        ),
        migrations.AddIndex(
            "score",
            models.Index(
                fields=["character"],
                condition=models.Q(ticks=1) | models.Q(due__gt=0),
                name="marked_scores",
            ),
        ),
    ]
