import pytest

from charforge.campaigns.inputs import JoinInput, NewCampaignInput
from charforge.campaigns.permissions import CampaignDeleted
from charforge.characters.inputs import (
    AdjustInput,
    CheckInput,
    DiceInput,
    EditTextInput,
    LogFilter,
    SetStatusInput,
)
from charforge.core.errors import AwaitingApproval, status_of
from charforge.core.inputs import read_input
from rolls.dice import DieNeeded
from rolls.errors import BadInput, Refused


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        (JoinInput, [], "The request must be an object"),
        (JoinInput, {}, "Your name is missing."),
        (JoinInput, {"name": " \u200b\t"}, "Your name cannot be empty."),
        (JoinInput, {"name": "x" * 81}, "Your name is too long: the most is 80 characters."),
        (JoinInput, {"name": 5}, "Your name must be text."),
        (JoinInput, {"name": "a\0"}, "Your name holds a character that cannot be shown (U+0000)."),
        (
            JoinInput,
            {"name": "\ud800"},
            "Your name holds a character that cannot be shown (U+D800).",
        ),
        (CheckInput, {"target": "str", "modifer": 1}, "“modifer” is not a field of this request."),
        (CheckInput, {"target": "str", "modifier": -100}, "Modifier must be -99 or more."),
        (CheckInput, {"target": "str", "modifier": True}, "Modifier must be a whole number."),
        (CheckInput, {"target": "str", "modifier": 1.5}, "Modifier must be a whole number."),
        (
            CheckInput,
            {"target": "str", "modifier": float("nan")},
            "Modifier must be a whole number.",
        ),
        (SetStatusInput, {"status": "asleep"}, "Status must be 'active', 'discarded'"),
        (CheckInput, {"target": "str", "secret": "hush"}, "Secret must be true or false."),
        (AdjustInput, {"field": "gold", "by": 10**25}, "The amount must be 1,000,000,000 or less."),
        (
            AdjustInput,
            {"field": "gold", "by": "9" * 25},
            "The amount must be 1,000,000,000 or less.",
        ),
        (AdjustInput, {"field": "gold", "by": "9" * 5000}, "The amount is far too large."),
        (DiceInput, {"dice": "3 x"}, "Each die must be a whole number."),
        (DiceInput, {"dice": 3}, "Dice must be a list."),
        (DiceInput, {"dice": [1] * 2001}, "Dice is too long: the most is 2,000 items."),
        (EditTextInput, {"version": 1, "notes": "x" * 20_001}, "Notes is too long"),
        (LogFilter, {"kind": "dance"}, "Kind must be 'creation', 'arrangement'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(kind, data, message):
    with pytest.raises(BadInput) as bad:
        read_input(kind, data)
    assert bad.value.detail.startswith(message)


def test_bad_input_names_its_field():
    with pytest.raises(BadInput) as bad:
        read_input(CheckInput, {"target": "str", "dice": [1, "x"]})
    assert bad.value.field == "dice"


@pytest.mark.parametrize("name", ["Salt & Iron", "Żółć", "👩‍🚀", "مريم", "x" * 80])
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert read_input(JoinInput, {"name": f" {name}\n"}).name == name


def test_values_are_read_as_people_type_them():
    assert read_input(AdjustInput, {"field": "gold", "by": "−1,200"}).by == -1200
    assert read_input(DiceInput, {"dice": "6, 4;3  1"}).dice == [6, 4, 3, 1]
    assert read_input(EditTextInput, {"version": "1", "notes": "a\r\nb"}).notes == "a\nb"
    unlimited = read_input(NewCampaignInput, {"name": "A", "rolls_per_player": "unlimited"})
    assert unlimited.rolls_per_player is None


def test_a_refusal_takes_the_status_of_its_family():
    problems = [DieNeeded(6, 0), AwaitingApproval(""), CampaignDeleted(""), Refused("")]
    assert [status_of(problem) for problem in problems] == [400, 403, 404, 409]
