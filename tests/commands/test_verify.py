import io

import pytest
from django.core.management import CommandError, call_command

from charforge.characters.models import Stat


def test_verify_names_each_tampered_sheet_and_how_it_differs(table):
    table.roll(table.gm, "Honest Hild")
    rich = table.roll(table.teammate, "Corvin")
    Stat.objects.filter(character__public_id=table.ilse, key="climbing").update(value=18)
    Stat.objects.filter(character__public_id=rich, key="gold").update(value=5000)

    printed = io.StringIO()
    with pytest.raises(CommandError, match="Checked 3 characters: 2 did not match"):
        call_command("verify", stdout=printed)

    assert printed.getvalue().splitlines() == [
        f"Corvin ({rich}) in Salt & Iron:",
        "  gold is 5000 on the sheet and 100 by the log",
        f"Ilse ({table.ilse}) in Salt & Iron:",
        "  climbing is 18 on the sheet and 10 by the log",
    ]
