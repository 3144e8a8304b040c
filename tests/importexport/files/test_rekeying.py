import pytest

from charforge.characters import inputs
from charforge.characters.models import Entry
from charforge.characters.queries import replay
from charforge.characters.services import growth
from charforge.importexport.character_files import read_character
from charforge.importexport.stat_block.exports import draft_of
from rolls.errors import BadInput
from rolls.presets import preset
from tests.cast import Table, character, sheet
from tests.importexport.files.played import (
    as_upload,
    brought_in,
    character_file,
    exported,
    imported,
)
from tests.rolls.sheets import amended


def skill(key, name, *aliases):
    return {"key": key, "name": name, "ability": "str", "aliases": aliases}


def table_with(*skills):
    return Table(amended(preset("all-the-way"), skills=skills), table_dice=True)


def test_a_score_never_lands_on_another_skill_with_the_same_key(db):
    home, away = table_with(skill("skill-1", "剣術")), table_with(skill("skill-1", "料理"))
    home.give(home.ilse, **{"skill-1": 40})
    file = character_file(home.gm, home.ilse)

    made = brought_in(away.gm, file)
    away.change_rules(skills=[*away.rules.skills, skill("skill-2", "裁縫")])

    assert max(sheet(made)["skill-1"], sheet(made)["skill-2"]) <= 18
    assert Entry.objects.get(kind="move").note.endswith("kept: 剣術.")
    draft = draft_of(away.gm, read_character(as_upload(file)))
    assert "Kept, but not in these rules: 剣術." in draft.warnings
    assert sheet(brought_in(home.gm, character_file(away.gm, made)))["skill-1"] == 50


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [(["Scaling"], ["SCALING"]), (["Up", "scaling"], ["Scaling"]), (["Up"], ["Scaling", "up"])],
)
def test_a_skill_and_its_whole_log_move_to_the_one_of_its_name_or_alias(db, theirs, ours):
    home = table_with(skill("a", *theirs), skill("b", "Rowing"))
    away = table_with(skill("a", "Rowing"), skill("b", *ours))
    home.check("a", 1)
    home.end_adventure()
    growth.improve(home.owner, home.ilse, inputs.ImproveInput(dice=[6, 6, 6]))
    home.check("a", 1)

    made = brought_in(away.gm, character_file(home.gm, home.ilse))

    assert [sheet(made)[field] for field in ("a", "tick:a", "b", "tick:b")] == [10, 0, 11, 1]
    check = character(made).entries.filter(kind="check").first()
    assert {check.target, check.rolls[0]["target"], check.detail["attempt"]["target"]} == {"b"}
    assert replay.verify(character(made).pk)[1] == []
    assert imported(exported(away.gm)).campaign.characters.count() == 1


def test_a_name_beats_an_alias_and_the_loser_waits_for_a_skill_of_its_own(db):
    home = table_with(skill("a", "Rope work"), skill("b", "Scaling"))
    away = table_with(skill("a", "Scaling", "Rope work"))
    home.give(home.ilse, a=20, b=40)

    made = brought_in(away.gm, character_file(home.gm, home.ilse))
    away.change_rules(skills=[skill("a", "Scaling"), skill("rope-work", "Rope work")])

    assert (sheet(made)["a"], sheet(made)["rope-work"]) == (50, 30)


def test_a_file_must_name_each_of_its_skills(table):
    file = character_file(table.gm, table.ilse)
    file["skills"].pop()
    with pytest.raises(BadInput, match="must list each skill"):
        brought_in(table.gm, file)


def test_a_skills_name_matches_whatever_spaces_an_editor_put_in_it(table):
    table.give(table.ilse, **{"melee-attacks": 5})
    file = character_file(table.owner, table.ilse)
    for skill in file["skills"]:
        skill["name"] = skill["name"].replace(" ", "\xa0")

    again = character_file(table.gm, brought_in(table.gm, file))

    assert again["character"]["scores"] == file["character"]["scores"]
