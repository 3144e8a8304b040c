from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from charforge.characters.inputs import AddItemInput, EditTextInput
from charforge.characters.models import Item
from charforge.characters.services import gear, identity
from charforge.importexport.stat_block.importing import StatBlockInput, import_stat_block
from charforge.importexport.stat_block.reading import read_stat_block
from charforge.importexport.stat_block.writing import stat_block, texts_of
from rolls import fields
from rolls.fields import Sheet
from rolls.mechanics.advancement import advances_reached
from rolls.mechanics.generation import complete
from rolls.presets import SLUGS, preset
from rolls.text import one_line
from tests.cast import Table, character
from tests.importexport.stat_block.samples import ILSE
from tests.rolls.sheets import amended, faces

AWKWARD = ["Gold", "HP 3", "Str", "Gear: x", "Name: y", "---", "# 1", "```", "and then", "2 x 4"]
names = st.sampled_from(AWKWARD) | (
    st.text('aZłß竜🐉 19,;:()[]"“*-+.', min_size=1, max_size=9).map(one_line).filter(bool)
)


def random_sheet(rules, random):
    sheet = Sheet({key: random.randint(*fields.SCORE_RANGE) for key in rules.targets})
    for field, (_, bounds) in rules.track_fields.items():
        sheet[field] = random.choice([bounds.lowest, 10, random.randint(*bounds)])
    sheet["hp"] = min(sheet["hp"], sheet["max_hp"])
    reached = advances_reached(rules, sheet)
    sheet["advances_spent"] = random.choice([random.randint(0, reached), reached + 1])
    sheet["advances_earned"] = advances_reached(rules, sheet)
    return sheet


def renamed(rules, new_names, currency):
    """The first ability, and then the first skills."""
    parts = rules.model_dump()
    for target, name in zip((parts["abilities"][0], *parts["skills"]), new_names, strict=False):
        target["name"] = name
    return amended(rules, **parts | {"currency": currency or rules.currency})


@pytest.mark.parametrize("slug", SLUGS)
@settings(derandomize=True, database=None, deadline=None, max_examples=8)
@given(
    name=names,
    odd=st.lists(names, max_size=4, unique_by=str.casefold),
    currency=st.none() | names,
    items=st.lists(st.tuples(names, st.integers(1, 9999), st.sampled_from(["", "(d8 + 1) * 2"]))),
    random=st.integers().map(Random),
)
def test_any_character_reads_back_the_same(slug, name, odd, currency, items, random):
    rules = renamed(preset(slug), odd, currency)
    sheet = random_sheet(rules, random)
    carried = [Item(name=each, quantity=count, damage=dice) for each, count, dice in items]
    draft = read_stat_block(rules, stat_block(rules, name, sheet, carried))
    assert complete(rules, Sheet(draft.numbers), faces()).after == sheet
    assert draft.name == name
    assert [(each.name, each.quantity, each.damage) for each in draft.gear] == items
    assert all(each.endswith("not as a bonus.") for each in draft.warnings)


def test_a_stat_block_has_the_shape_of_the_sample():
    rules = preset("all-the-way")
    sheet = Sheet(read_stat_block(rules, ILSE).numbers, riding=4, gold=1200, armor_class=10)
    expected = (
        ILSE.replace("riding", "riding 4")
        .replace("invoke", "cast magic-user spells")
        .replace("pray", "cast cleric spells")
    )
    assert stat_block(rules, "Ilse of the Marsh", sheet, []) == expected + "Gold 1,200\n"


def test_markdown_keeps_text_as_text_and_neither_has_the_notes(table):
    description = "<b>Hi</b>\n  - [a](http://b.c)\n1. d"
    edit = EditTextInput(version=1, name="*Ilse*", description=description, notes="Secret")
    identity.edit_text(table.owner, table.ilse, edit)
    gear.add_item(table.owner, table.ilse, AddItemInput(name="`Axe`"))
    texts = texts_of(character(table.ilse))
    assert texts["markdown"].split("\n\n")[:4] == [
        r"# \*Ilse\*",
        r"\<b\>Hi\</b\>",
        r"\- \[a\](http\://b\.c)",
        r"1\. d",
    ]
    assert r"Gear: \`Axe\`" in texts["markdown"]
    assert "Secret" not in str(texts)


def test_unspent_skill_points_come_along_only_to_rules_that_have_them(db):
    table = Table(ruleset="percentile")
    text = texts_of(character(table.ilse))["stat_block"]
    pointless = amended(table.rules, generation=dict(table.rules.generation) | {"skill_points": 0})

    made = import_stat_block(table.gm, StatBlockInput(text=text))
    draft = read_stat_block(pointless, text)

    assert character(made).skill_points == 300
    assert "skill_points" not in draft.numbers
    assert draft.warnings == ["Left out, since these rules have none: 300 skill points."]
