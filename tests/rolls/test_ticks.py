import pytest

from rolls.errors import Refused
from rolls.mechanics import checks, ticks
from rolls.mechanics.attempts import Attempt
from rolls.presets import varied
from tests.rolls.sheets import amended, faces, sheet_of


def assert_no_tick(rules, sheet, key, reason, secret=False):
    outcome = checks.check(rules, sheet, faces(1), Attempt(key), secret)
    assert (outcome.note, outcome.after) == (f"No tick: {reason}.", sheet)


@pytest.mark.parametrize("key", ["climbing", "will-saving-throws"])
def test_a_success_ticks_and_a_failure_does_not(rules, key):
    won, lost = (checks.check(rules, sheet_of(rules), faces(n), Attempt(key)) for n in (1, 20))
    assert won.after == sheet_of(rules, {f"tick:{key}": 1})
    assert lost.after == sheet_of(rules)


def test_abilities_are_ticked_only_where_there_are_no_skills(rules, pool_six):
    assert_no_tick(rules, sheet_of(rules), "str", "only skills are ticked, not abilities")
    outcome = checks.check(pool_six, sheet_of(pool_six), faces(1, 1, 1), Attempt("str"))
    assert outcome.after["tick:str"] == 1


def test_a_skill_is_ticked_once_an_adventure(rules):
    sheet = sheet_of(rules, {"tick:riding": 1})
    assert_no_tick(rules, sheet, "riding", "Riding is already ticked this adventure")


def test_a_score_that_cannot_rise_earns_no_tick(rules):
    assert_no_tick(rules, sheet_of(rules, riding=18), "riding", "Riding cannot rise above 18")


def test_a_secret_roll_earns_no_tick(rules):
    assert_no_tick(rules, sheet_of(rules), "riding", "a secret roll earns none", secret=True)


def test_ticks_can_be_switched_off(rules):
    rules = varied(rules, ways={"ticks": False})
    outcome = checks.check(rules, sheet_of(rules), faces(1), Attempt("riding"))
    assert (outcome.note, outcome.after) == ("", sheet_of(rules))


def test_a_skill_can_be_marked_as_never_ticked(rules):
    rules = amended(
        rules, skills=[{"key": "luck", "name": "Luck", "ability": "cha", "ticks": False}]
    )
    assert_no_tick(rules, sheet_of(rules), "luck", "Luck is never ticked")


def test_a_tick_by_hand_follows_the_same_rules(rules):
    ticked = ticks.set_tick(rules, sheet_of(rules), "riding", True).after
    with pytest.raises(Refused, match="already ticked"):
        ticks.set_tick(rules, ticked, "riding", True)
    assert ticks.set_tick(rules, ticked, "riding", False).after == sheet_of(rules)
    with pytest.raises(Refused, match="Riding is not ticked"):
        ticks.set_tick(rules, sheet_of(rules), "riding", False)


def test_ticks_that_are_not_struck_add_to_the_rolls_due(rules):
    sheet = sheet_of(rules, {"tick:riding": 1, "due:riding": 2, "tick:jumping": 1})
    assert ticks.settle_ticks(rules, sheet, ["jumping"]) == sheet_of(rules, {"due:riding": 3})
