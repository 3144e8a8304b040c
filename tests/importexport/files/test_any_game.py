"""Marks, gifts and a character's own skills, in files."""

import csv
import io

import pytest

from charforge.campaigns.queries.rules import rules_of
from charforge.characters import inputs
from charforge.characters.models import Entry
from charforge.characters.queries import replay
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services import creation, first_choices, fortunes, own_skills, play, undo
from charforge.importexport.files import spreadsheets
from rolls.errors import BadInput
from rolls.presets import preset
from tests.cast import Table, character, fresh, sheet
from tests.importexport.files.played import (
    brought_in,
    character_file,
    characters_of,
    everything,
    exported,
    imported,
    veteran,
)
from tests.rolls.sheets import amended


@pytest.fixture
def home(db):
    return veteran()


def test_an_undo_after_an_import_takes_back_the_imported_gift_and_use(home):
    file = exported(home.gm)
    gm = imported(file)
    [ilse] = characters_of(gm)

    for kind in ("gear", "table"):
        undo.undo(gm, ilse.entries.filter(kind=kind).last().public_id, inputs.UndoInput())

    torches = ilse.items.filter(name="Torch").order_by("pk").values_list("quantity", "used")
    assert [sum(column) for column in zip(*torches, strict=True)] == [1, 0]
    assert characters_of(imported(exported(gm)))
    assert exported(home.gm) == file


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"used": 2}, "the uses gone from Torch are 2 on the sheet and 1 by the log"),
        ({"uses": 0}, "used more often than it can be"),
        ({"armor": "d"}, "armour that cannot be rolled"),
    ],
)
def test_gear_that_was_edited_is_refused(home, edit, cause):
    file = exported(home.gm)
    next(each for each in file["characters"][0]["gear"] if each["used"]).update(edit)

    with pytest.raises(BadInput, match=cause):
        imported(file)


def test_a_skill_that_an_effect_gave_and_an_undo_took_back_comes_through(home):
    primer = inputs.RollTableInput(table="finds", row="a-primer", character=home.ilse)
    given = fortunes.roll_table(home.gm, primer)
    assert "latin" in sheet(characters_of(imported(exported(home.gm)))[0].public_id)

    home.undo(given)
    assert "latin" not in sheet(brought_in(home.gm, character_file(home.gm, home.ilse)))

    own_skills.add_own_skill(home.gm, home.ilse, inputs.OwnSkillInput(name="Latin"))
    assert "latin" in sheet(brought_in(home.gm, character_file(home.gm, home.ilse)))


def test_under_the_same_rules_a_character_keeps_everything_and_its_own_skill(home):
    away = Table(everything())

    made = brought_in(away.gm, character_file(home.gm, home.ilse))

    assert sheet(made) == sheet(home.ilse)
    assert sheet(made)["max:mana"] == 1
    assert rules_of(fresh(away.gm).campaign).skills_by_key["tongue-old"].personal
    assert Entry.objects.get(kind="move").note == ""
    assert play.check(away.gm, made, inputs.CheckInput(target="tongue-old"))
    assert characters_of(imported(exported(away.gm)))


def test_other_rules_are_told_what_has_no_place_and_it_all_comes_home_again(home):
    away = Table(preset("pool-three"))

    made = brought_in(away.gm, character_file(home.gm, home.ilse))

    note = Entry.objects.get(kind="move").note
    for name in ("Tongue (Old)", "Nerve", "Glow", "Class: Warden", "Strength lost", "Levels"):
        assert name in note
    assert sheet_data(None, character(made))["conditions"] == ["Badly shaken", "Cursed"]
    back = brought_in(home.gm, character_file(away.gm, made))
    assert sheet(home.ilse).items() <= sheet(back).items()
    assert replay.verify(character(back).pk)[1] == []


def test_a_power_under_another_key_is_found_by_its_name(home):
    powers = [{"key": "shine", "name": "GLOW"}]
    away = Table(amended(everything(), powers=powers, tables=everything().tables[2:]))

    made = brought_in(away.gm, character_file(home.gm, home.ilse))

    assert [each["key"] for each in sheet_data(None, character(made))["powers"]] == ["shine"]


def test_a_hidden_character_adds_no_skill_to_the_list_that_players_read(home):
    file, away = character_file(home.gm, home.ilse), Table(everything())
    file["character"]["hidden"] = True

    made = brought_in(away.gm, file)

    assert rules_of(fresh(away.gm).campaign) == away.rules
    assert sheet(made)["tongue-old"] == sheet(home.ilse)["tongue-old"]


def test_scores_are_arranged_after_an_import_by_each_skill_s_own_formula(db):
    method = {"abilities": {"method": "arranged", "dice": "3d6"}}
    rules = amended(everything(), generation=everything().generation.model_dump() | method)
    table = Table(rules, table_dice=True)
    creation.roll_character(table.gm, inputs.NewCharacterInput(dice=[6] * 3 + [2] * 6))

    gm = imported(exported(table.gm))
    made = characters_of(gm)[0].public_id
    first_choices.arrange(gm, made, inputs.ArrangeInput(scores={"str": 6, "dex": 18}))

    assert (sheet(made)["dodge"], sheet(made)["max:mana"]) == (9, 0)
    assert "max:mana" in sheet(made)


def rows_of(download):
    return list(csv.DictReader(io.StringIO(b"".join(download.response()).decode("utf-8-sig"))))


def test_the_roster_and_the_log_carry_it_all(home):
    [row] = rows_of(spreadsheets.roster(fresh(home.gm)))
    check, *_later = [
        x for x in rows_of(spreadsheets.campaign_log(home.gm)) if x["Kind"] == "check"
    ]

    assert row.items() >= {
        *{"Strength": "11", "Maximum Strength": "12", "Latin": "", "Level": "2"}.items(),
        *{"Damage bonus": "d4", "Class": "Warden", "Past": "Bailiff", "Powers": "Glow"}.items(),
        ("Conditions", "Badly shaken; Cursed"),
    }
    assert row["Gear"] == "Mail; Club; 3 × Torch (2/3)"
    assert (check["Total"], check["Success"], check["Band"]) == ("1", "yes", "critical")
