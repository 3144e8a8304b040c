"""The editor's “More” section, which reaches every part of a ruleset."""

import pytest

from charforge.importexport.skill_list.replacing import SkillListInput, replace_list
from charforge.web.views.house_rules.draft import RulesDraft
from charforge.web.views.house_rules.drafted_rules import drafted_rules
from charforge.web.views.house_rules.pasted_rows import read_rows
from rolls.dice import ServerDice
from rolls.errors import BadInput
from rolls.ruleset.preview import try_out
from rolls.ruleset.reading import read_ruleset
from tests.cast import Table
from tests.rolls.samples import SAMPLES, sample
from tests.web.test_house_rules_editor import Editing, rules_now
from tests.web.visitor import Visitor, campaign_page


@pytest.fixture
def game(db):
    return Table(sample())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_draft_of_any_ruleset_comes_back_the_same_and_has_a_preview(name):
    rules = sample(name)

    draft = RulesDraft.typed(RulesDraft.of(rules).form_data(), sample("pool-three"))

    assert draft == RulesDraft.of(rules)
    assert drafted_rules(draft) == rules
    assert read_ruleset(rules.model_dump(exclude_defaults=True)) == rules, "as the review sends it"
    assert try_out(rules, ServerDice())["character"]["chances"]


def test_a_track_a_condition_and_a_trigger_are_added_by_name(db):
    table = Table(ruleset="pool-three")
    editing = Editing(table).press("open", row="tracks")

    editing.press("update", {"new.part.tracks": "Sanity"})
    editing.press("open", {"part.start": "@wil * 5", "part.rolled": "true"}, "conditions")
    editing.press("add-part", {"new.part.conditions": "Mad"}, "conditions")
    editing.press("add-part", row="triggers")
    typed = {"part.watches": "sanity", "part.when": "@now = 0", "part.effects": "start mad\r\n"}

    assert "Take the condition “Mad”." in editing.press("preview", typed).text
    editing.save()
    rules = rules_now(table)
    assert (rules.rollable["sanity"].start, rules.triggers[0].effects) == (
        "@wil × 5",
        ("start mad",),
    )


def test_parts_are_moved_and_removed(game):
    editing = Editing(game).press("part-down", row="items.0").press("remove-part", row="push")

    editing.press("remove-part", row="checks.bands.3").save()

    rules = rules_now(game)
    assert (rules.items[0].key, rules.push, len(rules.checks.bands)) == ("axe", None, 3)


@pytest.mark.parametrize("field", ["part.name", "currency"])
def test_a_value_that_two_fields_show_takes_the_one_that_was_changed(game, field):
    Editing(game).press("open", row="tracks.3").save({field: "salt"})

    assert rules_now(game).tracks[3].name == "salt"


@pytest.mark.parametrize(
    ("opened", "typed", "said", "led_to"),
    [
        ("tables.1.rows.0", {"part.effects": "give axe\n\ngive rope"},
         "Tables › Calling › Rows › Reaver › Effects › line 2: These", "part.effects"),
        ("tracks.1", {"part.least": "few"},
         "Tracks › Luck › Lowest for anyone must be a whole number", "part.least"),
        ("", {"generation.hit_points": "@vim"}, "Hit points: “@vim”", "generation.hit_points"),
        ("", {"skills.1.start": "@vim"}, "Lore › Starts otherwise, at: ", "skills.1.start"),
        ("checks.bands.0", {"part.when": ""}, "Checks › Bands › Critical › Only if",
         "part.when"),
    ],
)  # fmt: skip
def test_a_mistake_is_told_in_the_screens_words_and_led_to(game, opened, typed, said, led_to):
    editing = Editing(game).press("open", row=opened).press("open", typed, "items")

    editing.press("review")

    assert (editing.status, editing.focus) == (400, led_to)
    assert said in editing.text
    assert not opened or (editing.fields["opened"], editing.fields["section"]) == (opened, "more")


@pytest.mark.parametrize("outline", ["[", "[]", '{"tracks": [1]}', '{"name": "\\ud800"}'])
def test_a_damaged_outline_is_a_400(game, outline):
    sent = {"outline": outline, "press": "do=review"}

    assert Visitor(game.gm).post(campaign_page(game, "rules/edit/"), sent).status_code == 400


@pytest.mark.parametrize(
    ("pasted", "rows", "dice"),
    [
        ("Ada\r\n\r\n- Bo", "Ada//1 Bo//1", ""),
        ("10 torches\n3 nails", "10 torches//1 3 nails//1", ""),
        ("d6 Find\n1-2 Axe: Sharp\nand old\n3–6\tNet\tTorn", "Axe/Sharp and old/2 Net/Torn/4", ""),
        ("1. Ada\n2) Bo — Tall", "Ada//1 Bo/Tall/1", ""),
        ("01-95 Ada\n96-00 Bo", "Ada//95 Bo//5", ""),
        ("| 2d6 | Who |\n|---|---|\n| 2-11 | Ada |\n| 12 | Bo |", "Ada//10 Bo//1", "2d6"),
        ("11-16 Ada\n21-66 Bo", "Ada//6 Bo//30", "d6 × 10 + d6"),
    ],
)
def test_rows_are_read_as_books_print_them(pasted, rows, dice):
    table = read_rows(pasted)

    assert (" ".join("/".join(row.values()) for row in table.rows), table.dice) == (rows, dice)


@pytest.mark.parametrize("pasted", ["1 A\n2 B\n4 C", "1-3 A\n3-4 B", "1 A\n2 B\n9-3 C"])
def test_numbers_that_skip_or_overlap_are_refused(pasted):
    with pytest.raises(BadInput, match="do not follow on"):
        read_rows(pasted)


def test_pasted_rows_replace_a_tables_and_keep_what_lines_cannot_say(game):
    editing = Editing(game).press("open", row="tables.1")
    editing.press("update", {"paste": "1-2 Monk\n4 Reaver"})
    assert (editing.focus, editing.fields["paste"]) == ("paste", "1-2 Monk\n4 Reaver")

    editing.save({"paste": "1-2 Monk: You pray.\n3 Reaver", "paste.replaces": "true"})

    table = rules_now(game).tables[1]
    assert (table.formula, table.rows[0].key, table.rows[0].text) == ("d3", "monk", "You pray.")
    assert table.rows[1] == sample().tables[1].rows[0].model_copy(update={"faces": 1})


def test_a_skill_list_keeps_the_other_parts_and_all_of_a_listed_skill(game):
    replace_list(game.gm, SkillListInput(text="Strength: Brawl, Luck\nWill: Lore, French"))

    rules = rules_now(game)
    assert rules.model_dump() | {"skills": ()} == sample().model_dump() | {"skills": ()}
    assert [each.key for each in rules.skills if each not in sample().skills] == ["luck-2"]


def test_the_rules_page_explains_every_part(game):
    text = Visitor(game.owner).read(campaign_page(game, "rules/")).replace("\xa0", " ")

    for said in (
        "Easy: d20 must come up at or under the score + 4.",
        "Critical: A success, if the roll is 1. Gain 1 Luck.",
        "2d6 + the score’s modifier + your level must come to at least 8.",
        "by spending Luck",
        "Might: It goes by full Strength: −1 at the lowest, d4 from 13.",
        "It gives −2 on skills.",
        "Level 2, at 1,000 XP: Raise maximum hit points by d6.",
        "2–11 Reaver You take what you want.",
        "Only for those who take them up French",
    ):
        assert said in text
    assert "@" not in text
