"""The editor's real form, for every ruleset that ships and every part that it can open."""

import pytest

from charforge.web.views.house_rules.draft import RulesDraft
from tests.cast import Table
from tests.rolls.samples import SAMPLES, sample
from tests.web.test_house_rules_editor import Editing
from tests.web.visitor import Visitor, campaign_page


def spots_under(spot):
    for child in spot.children if spot.node is not None else ():
        yield child
        yield from spots_under(child)


@pytest.mark.parametrize("name", SAMPLES)
def test_any_ruleset_is_explained_and_its_untouched_form_changes_nothing(db, name):
    table = Table(sample(name))

    assert "@" not in Visitor(table.owner).read(campaign_page(table, "rules/"))
    assert "Nothing: these are the rules" in Editing(table).press("review").text


def test_opening_each_part_changes_nothing(db):
    editing = Editing(Table(sample()))

    for spot in spots_under(RulesDraft.of(sample()).root):
        assert editing.press("open", row=spot.path).status == 200, spot.path

    assert "Nothing: these are the rules" in editing.press("review").text


def test_any_part_can_be_added_blank_and_removed_again(db):
    editing = Editing(Table(sample()))

    for spot in spots_under(RulesDraft.of(sample()).root):
        if spot.is_list or spot.node is None:
            assert editing.press("add-part", row=spot.path).status == 200, spot.path
            editing.press("remove-part", row=editing.fields["opened"])

    assert "Nothing: these are the rules" in editing.press("review").text
