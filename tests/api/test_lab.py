import pytest

from charforge.characters.queries.luck import luck_of
from tests.api.client import Api, column
from tests.cast import character


def test_methods_are_crossed_with_checks(anyone):
    body = anyone.get("odds/methods/")

    deviations = [round(each["deviation"] * 100, 1) for each in body["combinations"]]
    assert deviations == [28.8, 14.8, 15.3, 6.5]
    assert column(body["combinations"], "ties") == ["succeed", "fail"] * 2
    assert column(body["methods"], "mean") == [10.5, 10]


def test_bands_are_given_for_a_typed_roll(anyone):
    [roll] = anyone.results("odds/bands/?dice=d20&roll=high&score=11&critical=@roll=20")

    assert (roll["asked"]["success"], roll["asked"]["bands"][0]) == (0.5, 0.05)


def test_dice_are_compared(anyone):
    d4, two = anyone.results("odds/dice/?dice=d4,2D2&total=1")

    assert d4["outcomes"][1] == {"value": 2, "chance": 0.25, "at_least": 0.75, "at_most": 0.5}
    assert two["expression"] == "2d2"
    assert two["total"] == {"value": 1, "chance": 0, "at_least": 1, "at_most": 0}


def test_checks_are_compared_under_the_tie_rule(anyone):
    curves = anyone.results("odds/checks/?ties=fail")

    assert column(curves, "check") == ["d20", "3d6", "4d6", "5d6"]
    assert {"score": 11, "chance": 0.5} in curves[1]["chances"]


def test_a_forecast_has_scores_and_costs(anyone):
    body = anyone.get("odds/forecast/?score=10&steps=2")

    assert column(body["steps"], "cost") == [0, 1000, 2050]
    assert column(body["scores"]["outcomes"], "chance") == [0.25, 0.5625, 0.1875]
    assert body["rises"][0]["expected_cost"] == 2000


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("dice/?dice=200d20", "dice"),
        ("methods/?scores=3d", "scores"),
        ("forecast/?ruleset=chess", "ruleset"),
        ("forecast/?way=fate", "way"),
    ],
)
def test_a_refusal_names_the_field(anyone, path, field):
    assert anyone.get("odds/" + path, 400)["field"] == field


def test_a_campaign_starts_from_one_combination_and_can_be_played(anyone):
    asked = {"scores": "pool", "checks": "2d10", "pool_base": 20, "ruleset": "pool-six"}
    made = anyone.post("odds/campaigns/", asked)

    sheet = Api(made["key"]).post(f"campaigns/{made['id']}/characters/")

    assert sum(column(sheet["abilities"], "score")) == 6 * 20 + 12
    assert set(column(sheet["abilities"], "chance")) == {1}
    anyone.post("odds/campaigns/", {"checks": "d20, 3d6"}, 400)


def test_creation_luck_ignores_what_happened_later(table, teammate, ilse):
    table.adjust("str", 5)

    luck = teammate.get(ilse + "creation-luck/")["luck"]

    assert (luck["ranked"], luck["value"], round(luck["percentile"], 1)) == ("total", 60, 31.6)


def test_a_sheet_pays_for_its_luck_once(table, django_assert_num_queries):
    ilse = character(table.ilse)

    with django_assert_num_queries(1):
        assert luck_of(ilse) == luck_of(ilse)
