"""Every chance against brute force: the real rolling code, on each way that the dice can fall."""

from collections import Counter
from fractions import Fraction

import pytest

from rolls.dice import DieNeeded, TableDice
from rolls.mechanics import advancement, checks, second_chances
from rolls.mechanics.attempts import Attempt, prospect_of
from rolls.mechanics.chances import band_chances
from rolls.mechanics.second_chances import Failure
from tests.rolls.sink import DOCUMENT, sink, sink_sheet


def every_way(rule, faces=(), chance=Fraction(1)):
    try:
        yield rule(TableDice(faces)), chance
    except DieNeeded as needed:
        for face in range(1, needed.sides + 1):
            yield from every_way(rule, (*faces, face), chance / needed.sides)


def banded(best, worst, **more):
    return {
        "ties": "succeed",
        "bands": [
            {"key": "best", "name": "Best", "success": True, "when": best},
            {"key": "yes", "name": "Yes", "success": True},
            {"key": "no", "name": "No", "success": False},
            {"key": "worst", "name": "Worst", "success": False, "when": worst},
        ],
        **more,
    }


def checked_on(dice, judging, **difficulty):
    return sink(checks=judging | {"difficulties": [{"key": "normal", "dice": dice, **difficulty}]})


def assert_exact(rules, sheet, attempt, rule=checks.check):
    prospect, seen, won = prospect_of(rules, sheet, attempt), Counter(), 0
    for outcome, chance in every_way(lambda dice: rule(rules, sheet, dice, attempt)):
        made = outcome.rolls[0]
        seen[made.get("band", made["success"])] += chance
        won += chance * made["success"]
    judging = rules.attacks if rule is checks.attack else rules.checks
    keys = [band.key for band in judging.bands] or [True, False]
    assert [seen[key] for key in keys] == band_chances(prospect)
    assert made["chance"] == float(won)


ROLLS = {"method": "rolls", "most": 2}
DOUBLES = ("@doubles and @passed", "@doubles and @passed = 0")


@pytest.mark.parametrize(
    ("score", "difficulty", "advantage"),
    [(0, "normal", 0), (49, "normal", 1), (50, "normal", -1), (99, "hard", 0), (120, "easy", 0)],
)
def test_percentile_bands_with_tens_dice(score, difficulty, advantage):
    attempt = Attempt("climb", difficulty=difficulty, advantage=advantage)
    assert_exact(sink(), sink_sheet(climb=score), attempt)


@pytest.mark.parametrize("advantage", [-2, 2])
def test_two_extra_tens_dice_keep_the_lowest_or_highest_total(advantage):
    def total(units, *tens):
        return (min if advantage > 0 else max)(each * 10 + units or 100 for each in tens)

    ten = range(10)
    won = sum(total(u, a, b, c) <= 40 for u in ten for a in ten for b in ten for c in ten)
    chance = prospect_of(sink(), sink_sheet(), Attempt("climb", advantage=advantage)).chance
    assert chance == won / 10_000


def test_tens_dice_with_doubles_when_rolling_high():
    judging = banded(*DOUBLES, roll="high", advantage={"method": "tens"})
    assert_exact(checked_on("d100", judging), sink_sheet(), Attempt("climb", advantage=1))


@pytest.mark.parametrize("advantage", [-1, 0, 2])
@pytest.mark.parametrize(
    ("dice", "judging", "difficulty"),
    [
        ("d6", {"ties": "fail"}, {}),
        ("d6", {"ties": "fail", "roll": "high"}, {"add": "@score", "against": "8"}),
        ("d6", banded("@roll = 6", "@roll = 1", roll="high"), {"add": "@score", "against": "12"}),
        ("2d2", banded(*DOUBLES), {"against": "@score - 1"}),
        ("2d2kh1", banded("@margin >= 1", "@margin <= -1"), {"against": "@modifier"}),
    ],
)
def test_extra_rolls_high_and_low(dice, judging, difficulty, advantage):
    rules = checked_on(dice, judging | {"advantage": ROLLS}, **difficulty)
    assert_exact(rules, sink_sheet(climb=3), Attempt("climb", modifier=1, advantage=advantage))


@pytest.mark.parametrize("dice", ["2d6", "3d4", "d100"])
def test_doubles(dice):
    assert_exact(checked_on(dice, banded(*DOUBLES)), sink_sheet(climb=7), Attempt("climb"))


@pytest.mark.parametrize(("armor_class", "advantage"), [(-5, 0), (7, 1), (7, -1), (40, 0)])
def test_attacks(armor_class, advantage):
    attacks = banded("@roll = 8", "@roll = 1", dice="d8", bonus="@score / 10", advantage=ROLLS)
    attempt = Attempt("brawl", armor_class=armor_class, advantage=advantage)
    assert_exact(sink(attacks=attacks), sink_sheet(), attempt, checks.attack)


def test_a_condition_counts_in_the_chance():
    sheet = sink_sheet({"condition:wounded": 1})
    assert_exact(sink(), sheet, Attempt("climb"))
    assert prospect_of(sink(), sheet, Attempt("climb")).chance == 0.3


def test_second_chances_are_offered_at_their_true_chance_and_price():
    rules, sheet = sink(), sink_sheet()
    failed = checks.check(rules, sheet, TableDice([27]), Attempt("climb", difficulty="hard"))
    failure = Failure(failed.rolls[0], failed.detail, is_first=True)
    push, spend = second_chances.offers(rules, sheet, failure)
    pushed = every_way(lambda dice: second_chances.push(rules, sheet, dice, failure))
    assert push.chance == float(sum(chance for x, chance in pushed if x.rolls[0]["success"]))
    spent = second_chances.spend(rules, sheet, TableDice([]), failure, None)
    assert spend.price == 7 == 50 - spent.after["track:luck"]


@pytest.mark.parametrize(("score", "chance"), [(40, "65/100"), (100, "5/100"), (104, "1/100")])
def test_an_improvement_roll_with_a_bonus(score, chance):
    rules = sink(improvement=DOCUMENT["improvement"] | {"gain": "1"})
    sheet = sink_sheet({"due:climb": 1}, climb=score)
    ways = list(every_way(lambda dice: advancement.improve(rules, sheet, dice)))
    assert sum(each for x, each in ways if x.after["climb"] > score) == Fraction(chance)
    assert ways[0][0].rolls[0]["chance"] == float(Fraction(chance))
