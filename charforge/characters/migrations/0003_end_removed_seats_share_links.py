from typing import Any

from django.db import migrations


def end_share_links(apps: Any, schema_editor: Any) -> None:
    characters = apps.get_model("characters", "Character").objects
    of_removed = characters.using(schema_editor.connection.alias).filter(seat__status="removed")
    of_removed.update(share_code=None)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_quicker_party_and_log")]

    operations = [migrations.RunPython(end_share_links, migrations.RunPython.noop)]
