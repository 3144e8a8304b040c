import pytest

from charforge.campaigns.inputs import Join, NewCampaign
from charforge.campaigns.permissions import CampaignDeleted
from charforge.characters.inputs import Adjust, Check, EditText, LogFilter, Rolling
from charforge.core.errors import AwaitingApproval, status_of
from charforge.core.inputs import read_order
from rolls.dice import DieNeeded
from rolls.errors import BadInput, Refused


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        (Join, [], "The request must be an object"),
        (Join, {}, "Your name is missing."),
        (Join, {"name": " \u200b\t"}, "Your name cannot be empty."),
        (Join, {"name": "x" * 81}, "Your name is too long: the most is 80 characters."),
        (Join, {"name": 5}, "Your name must be text."),
        (Join, {"name": "a\0"}, "Your name holds a character that cannot be shown (U+0000)."),
        (Join, {"name": "\ud800"}, "Your name holds a character that cannot be shown (U+D800)."),
        (Check, {"target": "str", "modifer": 1}, "“modifer” is not a field of this request."),
        (Check, {"target": "str", "modifier": -100}, "Modifier must be -99 or more."),
        (Check, {"target": "str", "modifier": True}, "Modifier must be a whole number."),
        (Check, {"target": "str", "modifier": 1.5}, "Modifier must be a whole number."),
        (Check, {"target": "str", "modifier": float("nan")}, "Modifier must be a whole number."),
        (Check, {"target": "str", "difficulty": "easy"}, "Difficulty must be 'normal', 'hard'"),
        (Check, {"target": "str", "secret": "hush"}, "Secret must be true or false."),
        (Adjust, {"field": "gold", "by": 10**25}, "The amount must be 1,000,000,000 or less."),
        (Adjust, {"field": "gold", "by": "9" * 25}, "The amount must be 1,000,000,000 or less."),
        (Adjust, {"field": "gold", "by": "9" * 5000}, "The amount is far too large."),
        (Rolling, {"dice": "3 x"}, "Each die must be a whole number."),
        (Rolling, {"dice": 3}, "Dice must be a list."),
        (Rolling, {"dice": [1] * 2001}, "Dice is too long: the most is 2,000 items."),
        (EditText, {"version": 1, "notes": "x" * 20_001}, "Notes is too long"),
        (LogFilter, {"kind": "dance"}, "Kind must be 'creation', 'arrangement'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(kind, data, message):
    with pytest.raises(BadInput) as bad:
        read_order(kind, data)
    assert bad.value.detail.startswith(message)


def test_bad_input_names_its_field():
    with pytest.raises(BadInput) as bad:
        read_order(Check, {"target": "str", "dice": [1, "x"]})
    assert bad.value.field == "dice"


@pytest.mark.parametrize("name", ["Salt & Iron", "Żółć", "👩‍🚀", "مريم", "x" * 80])
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert read_order(Join, {"name": f" {name}\n"}).name == name


def test_values_are_read_as_people_type_them():
    assert read_order(Adjust, {"field": "gold", "by": "−1,200"}).by == -1200
    assert read_order(Rolling, {"dice": "6, 4;3  1"}).dice == [6, 4, 3, 1]
    assert read_order(EditText, {"version": "1", "notes": "a\r\nb"}).notes == "a\nb"
    unlimited = read_order(NewCampaign, {"name": "A", "rolls_per_player": "unlimited"})
    assert unlimited.rolls_per_player is None


def test_a_refusal_takes_the_status_of_its_family():
    problems = [DieNeeded(6, 0), AwaitingApproval(""), CampaignDeleted(""), Refused("")]
    assert [status_of(problem) for problem in problems] == [400, 403, 404, 409]
