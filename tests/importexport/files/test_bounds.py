"""What an import lets in, play can go on with and export again."""

import gzip
import json
from pathlib import Path

import pytest

from charforge.characters import inputs
from charforge.characters.services import creation, undo
from rolls.errors import BadInput, Refused
from tests.cast import Table, sheet
from tests.importexport.files.played import (
    Game,
    brought_in,
    character_file,
    exported,
    imported,
)

RELEASED = Path(__file__).parents[2] / "releases" / "0.1.0"


def ending_at(file, field, value):
    """With one more entry, so that the log still replays."""
    character, last = file.get("character") or file["characters"][0], file["entries"][-1]
    change = {"field": field, "name": field, "before": character[field], "after": value}
    last = last | {"id": "added", "kind": "adjustment", "character": character["id"]}
    last |= {"rolls": [], "detail": {}, "secret": False, "undoes": None, "answers": None}
    file["entries"].append(last | {"changes": [change]})
    character[field] = value
    return file


def released(name):
    return json.loads(gzip.decompress((RELEASED / f"{name}.json.gz").read_bytes()))


def with_track(table, key, **changes):
    tracks = [x.model_dump() | (changes if x.key == key else {}) for x in table.rules.tracks]
    table.change_rules(tracks=tracks)


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("hp", 500, "hp is 500, which is over its maximum"),
        ("gold", -1, "takes gold to -1"),
        ("armor_class", 100, "takes armor_class to 100"),
        ("max_hp", 10_000, "takes max_hp to 10,000"),
    ],
)
def test_a_track_that_play_could_not_have_put_there_is_refused(table, field, value, said):
    table.adjust("xp", 1)
    table.change_rules(name="A change that moves no bounds")

    for file in (exported(table.gm), released("campaign")):
        with pytest.raises(BadInput, match=said):
            imported(ending_at(file, field, value))
    with pytest.raises(BadInput, match=said):
        brought_in(table.gm, ending_at(released("character"), field, value))


def test_a_start_outside_the_bounds_is_refused_whatever_else_the_rules_changed(table):
    table.adjust("xp", 1)
    table.change_rules(name="A change that moves no bounds")
    file = exported(table.gm)
    [gold] = [row for row in file["entries"][0]["detail"]["sheet"] if row[0] == "gold"]
    gold[2] = file["characters"][0]["gold"] = -5

    with pytest.raises(BadInput, match="starts gold at -5"):
        imported(file)


def test_a_track_that_a_change_of_rules_left_outside_comes_back_but_goes_no_further(table):
    table.adjust("gold", 50)
    with_track(table, "gold", most=120)
    table.adjust("gold", -10)

    assert exported(imported(exported(table.gm)))["characters"][0]["gold"] == 140
    assert sheet(brought_in(table.gm, character_file(table.gm, table.ilse)))["gold"] == 140
    assert len(exported(imported(exported(table.gm)))["characters"]) == 2
    with pytest.raises(BadInput, match="takes gold to 141"):
        imported(ending_at(exported(table.gm), "gold", 141))


def test_a_character_in_debt_joins_only_rules_that_allow_debts(table):
    with_track(table, "gold", least=-500)
    table.adjust("gold", -300)
    file = character_file(table.gm, table.ilse)

    assert sheet(brought_in(table.gm, file))["gold"] == -200
    with pytest.raises(Refused, match=r"Ilse has -200 for Gold\. These rules allow 0 to"):
        brought_in(Table().gm, file)


@pytest.mark.parametrize(
    "formula", [{"skills": "9d6"}, {"skills": "3d1"}, {"riding": "9d6"}, {"hp": "40d6"}]
)
def test_a_formula_that_arranging_could_not_use_is_refused(db, formula):
    game = Game(1, arranged=True)
    made = creation.roll_character(game.gm, inputs.NewCharacterInput())
    file = character_file(game.gm, made)
    brought_in(game.gm, file)
    file["entries"][0]["detail"]["formulas"] |= formula

    with pytest.raises(BadInput, match="has a formula that does not fit its roll"):
        brought_in(game.gm, file)


def nested(depth):
    return {"key": "undo", "values": {"entry": nested(depth - 1)}} if depth else "Paid"


@pytest.mark.parametrize("summary", [nested(12), nested(16), "x" * 210_000], ids=range(3))
def test_an_entry_at_the_limit_can_be_undone_and_imported_again(table, summary):
    table.adjust("gold", 5)
    file = exported(table.gm)
    file["entries"][-1]["summary"] = summary
    gm = imported(file)

    undo.undo(gm, gm.campaign.entries.last().public_id, inputs.UndoInput())

    assert imported(exported(gm)).campaign.entries.last().summary.startswith("Undone: ")
