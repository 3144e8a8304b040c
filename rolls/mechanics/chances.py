"""The exact chance of each kind of roll that a ruleset asks for."""

from fractions import Fraction
from functools import lru_cache

from rolls.notation import evaluate, parse
from rolls.odds import distribution
from rolls.ruleset import CheckRule, Difficulty, Ruleset, Ties, Way


def check_for(rules: Ruleset, difficulty: Difficulty) -> CheckRule:
    check: CheckRule = getattr(rules.checks, difficulty)
    return check


def highest_success(against: int, ties: Ties) -> int:
    return against if ties == "succeed" else against - 1


def check_chance(rules: Ruleset, score: int, difficulty: Difficulty = "normal") -> float:
    return prospect(rules, score, difficulty)[1]


def prospect(rules: Ruleset, score: int, difficulty: Difficulty) -> tuple[int, float]:
    """What a check is rolled against, and its chance."""
    check = check_for(rules, difficulty)
    return _prospect(check.dice, check.against, rules.checks.ties, score)


# A sheet asks for dozens of these, and nearly always the same few.
@lru_cache(maxsize=4096)
def _prospect(dice: str, formula: str, ties: Ties, score: int) -> tuple[int, float]:
    against = evaluate(parse(formula), {"score": score})
    return against, float(distribution(parse(dice)).at_most(highest_success(against, ties)))


def lowest_hit(rules: Ruleset, armor_class: int) -> int:
    return armor_class if rules.attacks.ties == "succeed" else armor_class + 1


def attack_chance(rules: Ruleset, bonus: int, armor_class: int) -> float:
    needed = lowest_hit(rules, armor_class) - bonus
    return float(distribution(parse(rules.attacks.dice)).at_least(needed))


def lowest_rise(rules: Ruleset, score: int, way: Way) -> int:
    always_from = rules.improvement_for(way).always_from
    return score + 1 if always_from is None else min(score + 1, always_from)


def rise_chance(rules: Ruleset, score: int, way: Way) -> Fraction:
    improvement = rules.improvement_for(way)
    if score >= improvement.cap:
        return Fraction(0)
    return distribution(parse(improvement.dice)).at_least(lowest_rise(rules, score, way))
