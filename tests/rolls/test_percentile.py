import pytest

from rolls.errors import BadInput
from rolls.mechanics import advancement, checks
from rolls.mechanics.attempts import Attempt
from rolls.mechanics.first_choices import spend_points
from rolls.mechanics.generation import generate
from rolls.presets import preset, varied
from tests.rolls.sheets import faces, sheet_of

RULES = preset("percentile")


@pytest.fixture
def sheet():
    return generate(RULES, faces(*[3, 4, 4] * 5, *[1, 2] * 2, 6, 6, 1, 1, 1)).after


def test_five_characteristics_are_3d6_times_5_and_three_are_2d6_plus_6_times_5(sheet):
    scores = {ability.name: sheet[ability.key] for ability in RULES.abilities}
    assert list(scores.values())[:5] == [55] * 5
    assert list(scores.items())[5:] == [("Size", 45), ("Intelligence", 45), ("Education", 90)]


def test_hit_points_are_a_tenth_of_constitution_and_size_rounded_down():
    sheet = generate(RULES, faces(*[3, 4, 4] * 5, *[2, 2] * 3, 1, 1, 1)).after
    assert (sheet["con"], sheet["siz"], sheet["hp"], sheet["max_hp"]) == (55, 50, 10, 10)


def test_skills_start_at_their_base_with_300_points_to_spread_up_to_80(sheet):
    assert all(sheet[skill.key] == skill.base > 0 for skill in RULES.skills)
    after = spend_points(RULES, sheet, {"aim": 60}, finish=False).after
    assert (after["aim"], after["skill_points"]) == (80, 240)
    with pytest.raises(BadInput, match="to 80 at most, so Aim can take 60"):
        spend_points(RULES, sheet, {"aim": 61}, finish=False)


@pytest.mark.parametrize(("difficulty", "limit"), [("normal", 59), ("hard", 29), ("extreme", 11)])
def test_a_d100_that_ties_the_score_its_half_or_its_fifth_succeeds(difficulty, limit):
    sheet, attempt = sheet_of(RULES, aim=59), Attempt("aim", difficulty=difficulty)
    tie, over = (checks.check(RULES, sheet, faces(n), attempt).rolls[0] for n in (limit, limit + 1))
    assert (tie["success"], over["success"], tie["chance"]) == (True, False, limit / 100)


@pytest.mark.parametrize(
    ("score", "dice", "after"),
    [(60, [60], 60), (60, [61, 7], 67), (99, [95], 99), (120, [96, 10], 130)],
)
def test_a_d100_over_the_score_or_from_96_up_adds_a_d10(score, dice, after):
    sheet = sheet_of(RULES, {"due:aim": 1}, aim=score)
    assert advancement.improve(RULES, sheet, faces(*dice)).after["aim"] == after


def test_a_week_of_training_costs_ten_times_the_score():
    assert [advancement.quote(RULES, score).price for score in (5, 60)] == [50, 600]


@pytest.mark.parametrize(
    "choice", [{"generation": "3d6"}, {"generation": "pool"}, {"check": "d20"}]
)
def test_choices_made_for_small_scores_are_refused(choice):
    with pytest.raises(BadInput, match="these rules check on d100") as bad:
        varied(RULES, **choice)
    assert {bad.value.field} == choice.keys()


def test_ties_and_ways_can_still_be_chosen():
    rules = varied(RULES, ties="fail", ways={"fate": True})
    assert (rules.checks.ties, rules.fate.enabled) == ("fail", True)
