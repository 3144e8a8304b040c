"""Every row of the safety table, sent by a GM under each preset. Few of them fit its rules."""

import re
from random import Random
from types import SimpleNamespace

import pytest

from charforge.campaigns.services import credentials
from charforge.characters import inputs
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services import calls, first_choices, gear, identity, play
from charforge.characters.services.context import SERVER_DICE
from charforge.core.tokens import new_secret
from rolls import presets
from tests.cast import Table, character, entry
from tests.safety.asking import ROWS, Asker
from tests.safety.world import rolled_back


def world_of(slug):
    table = Table(ruleset=slug, rolls_per_player=None)
    gm, ilse, cookie = table.gm, table.ilse, new_secret()
    if sheet_data(gm, character(ilse))["choice"]:
        first_choices.choose_for_me(gm, ilse)
    table.end_adventure()
    identity.share(gm, ilse)
    ability = table.rules.abilities[0].key
    item = entry(gear.add_item(gm, ilse, inputs.AddItemInput(name="Axe", damage="d8")))
    values = {
        **dict.fromkeys(("unarranged", "unchosen", "unspent"), table.roll(table.owner, "Oda")),
        "campaign": table.id,
        "ilse": ilse,
        "share": character(ilse).share_code,
        "item": item.detail["item"],
        "check": play.check(gm, ilse, inputs.CheckInput(target=ability, modifier=-99)),
        "call": calls.call_for_check(gm, inputs.PartyCheckInput(target=ability)),
        "markup": "Any",
        "block": "\n".join(["Oda", *(f"{each.key} 9" for each in table.rules.abilities)]),
        "skills": f"Skill,Ability\nSailing,{ability}",
    }
    keys = {"gm": credentials.hand_to_browser(gm, cookie)}
    return SimpleNamespace(values=values, keys=keys, cookies={"gm": cookie}, files={})


@pytest.mark.parametrize("slug", presets.SLUGS)
def test_no_page_or_endpoint_fails_under_a_preset(db, monkeypatch, slug):
    monkeypatch.setattr(SERVER_DICE, "_generator", Random(6))
    asker = Asker(world_of(slug))
    statuses = {}

    for row in ROWS:
        named = re.findall(r"{(\w+)}", str(row))
        if named and set(named) <= asker.world.values.keys() and "@" not in str(row):
            with rolled_back():
                answer = asker.send(row, "gm")
                if answer.status_code == 303:
                    answer = asker.client.get(answer["Location"])
            statuses[str(row)] = answer.status_code

    assert [row for row, status in statuses.items() if status >= 500] == []
    assert sum(status < 400 for status in statuses.values()) > 100
