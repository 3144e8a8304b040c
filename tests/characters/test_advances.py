"""Unspent advances follow XP. Spent ones stay."""

import pytest

from charforge.campaigns.transactions import campaign_transaction
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries import replay
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.services import growth
from charforge.characters.services.context import ActionContext
from charforge.characters.services.rule_changes import preview_change
from rolls.errors import Refused
from rolls.outcome import Outcome
from tests.cast import character, entry, sheet
from tests.importexport.files.played import exported, imported
from tests.rolls.sheets import amended


def shown(table):
    view = sheet_data(None, character(table.ilse))
    return view["advances"], view["level"]


def spend(table):
    params = inputs.AdvanceInput(ability="con", dice=[1, 1, 1])
    return growth.advance(table.owner, table.ilse, params)


def test_xp_that_is_taken_back_takes_its_unspent_advances(table):
    table.adjust("xp", 10_000)
    mended = table.adjust("xp", -9000)

    assert shown(table) == (1, 2)
    assert entry(mended).note == "That takes back 9 unspent advances."
    table.undo(mended)
    assert shown(table) == (10, 11)


def test_spent_advances_stay_and_are_not_earned_twice(table):
    table.adjust("xp", 3000)
    spend(table)
    second = spend(table)
    table.adjust("xp", -3000)
    assert shown(table) == (0, 3)
    with pytest.raises(Refused, match="The next comes at 3,000 XP"):
        spend(table)

    table.undo(second)
    assert shown(table) == (0, 2)
    table.adjust("xp", 2000)
    assert shown(table) == (1, 3)


def test_xp_can_be_undone_after_its_advance_was_taken_back(table):
    table.adjust("xp", 900)
    gift = table.adjust("xp", 100)
    table.adjust("xp", -100)
    table.undo(gift)
    assert (sheet(table.ilse)["xp"], shown(table)) == (800, (0, 1))


def test_switching_experience_off_keeps_the_level_and_earns_no_more(table):
    table.adjust("xp", 2000)
    table.change_rules(experience={"enabled": False})
    table.adjust("xp", 5000)
    table.undo(table.adjust("xp", -7000))
    assert shown(table) == (2, 3)


def test_a_dearer_advance_says_first_whom_it_costs_one(table):
    table.adjust("xp", 2000)
    impact = preview_change(table.gm, amended(table.rules, experience={"xp_per_advance": 2000}))
    assert impact["effects"] == [
        "Unspent advances that their XP no longer gives are taken from 1 character."
    ]


def test_a_sheet_that_stores_more_advances_than_its_xp_gives_follows_its_xp(table):
    table.adjust("xp", 10_000)
    # As 0.1.0 logged a loss of XP.
    with campaign_transaction(table.gm) as gm:
        turn = ActionContext.of(gm, character(table.ilse))
        after = turn.sheet.copy()
        after["xp"] = 1000
        turn.record(Kind.ADJUSTMENT, Outcome("XP fell from 10,000 to 1,000", after, target="xp"))
    assert shown(table) == (1, 2)

    table.undo(spend(table))
    spend(table)

    assert shown(table) == (0, 2)
    assert list(replay.discrepancies(character(table.ilse))) == []
    [copy] = exported(imported(exported(table.gm)))["characters"]
    assert (copy["advances_earned"], copy["advances_spent"]) == (1, 1)
