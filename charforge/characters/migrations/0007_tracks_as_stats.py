"""Moves each character's tracks and spell bars from columns to rows, in one transaction.

The rows take the names that the log has for them, so the log is not touched.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TRACKS = ("hp", "max_hp", "armor_class", "gold", "xp", "weeks")


def copy_to_rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias, stat = schema_editor.connection.alias, apps.get_model("characters", "Stat")
    characters = apps.get_model("characters", "Character").objects.using(alias).order_by("pk")
    rows = []
    for owner, spells, *values in characters.values_list("pk", "barred_spells", *TRACKS):
        numbers = dict(zip(TRACKS, values, strict=True)) | {f"bar:{each}": 1 for each in spells}
        rows += [stat(character_id=owner, key=key, value=value) for key, value in numbers.items()]
    stat.objects.using(alias).bulk_create(rows, batch_size=2000)
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table while checks of foreign keys are pending.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_stats")]

    operations = [
        migrations.RunPython(copy_to_rows),
        migrations.RemoveConstraint("character", "hp_within_maximum"),
        *(migrations.RemoveField("character", name) for name in (*TRACKS, "barred_spells")),
    ]
