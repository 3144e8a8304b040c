from typing import Any

from django.db import migrations, models


def veil_past_handovers(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    characters = apps.get_model("characters", "Character").objects.using(alias)
    entries = apps.get_model("characters", "Entry").objects.using(alias)
    handovers = entries.filter(kind="move", detail__edits__has_key="hidden").order_by("pk")
    for owner, number in dict(handovers.values_list("character", "pk")).items():
        characters.filter(pk=owner).update(veiled_until=number)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_end_removed_seats_share_links")]

    operations = [
        migrations.AddField(
            model_name="character", name="veiled_until", field=models.BigIntegerField(default=0)
        ),
        migrations.RunPython(veil_past_handovers, migrations.RunPython.noop),
    ]
