from random import Random

import pytest

from rolls.dice import DieNeeded, ServerDice
from rolls.errors import BadInput
from rolls.mechanics.generation import generate
from rolls.mechanics.names import random_name
from rolls.presets import preset, varied
from tests.cast import TEN
from tests.rolls.sheets import faces

POOL = [1, 1, 1, 1, 2, 2, 3, 3, 3, 5, 5, 6]


def made_with(rules, *shown):
    return generate(rules, ServerDice(Random(0)), faces(*shown))


def test_strength_15_and_melee_dice_of_16_make_17_with_a_bonus_of_2(rules):
    sheet = made_with(rules, 5, 5, 5, *TEN * 5, 6, 6, 4, *TEN * 33).after
    assert (sheet["str"], sheet["melee-attacks"], sheet["climbing"]) == (15, 17, 11)
    assert rules.modifier(sheet["melee-attacks"]) == 2
    assert [sheet[field] for field in ("riding", "hp", "max_hp", "gold", "xp")] == [
        10,
        10,
        10,
        100,
        0,
    ]


def test_dice_fall_for_abilities_skills_hit_points_and_gold_in_that_order(rules):
    assert [roll["target"] for roll in made_with(rules, *TEN * 40).rolls] == [
        *rules.targets,
        "hp",
        "gold",
    ]


def test_the_worst_dice_leave_one_hit_point_and_skills_of_zero(rules):
    sheet = made_with(rules, *[1] * 120).after
    assert (sheet["hp"], sheet["max_hp"], sheet["climbing"], sheet["gold"]) == (1, 1, 0, 30)


@pytest.mark.parametrize(
    ("slug", "scores"),
    [
        ("pool-six", [12, 10, 11, 8, 10, 9]),
        ("pool-three", [12, 9, 9]),
        ("all-the-way", [12, 10, 11, 8, 10, 9]),
    ],
)
def test_the_pool_example(slug, scores):
    rules = varied(preset(slug), "pool")
    sheet = made_with(rules, *POOL).after
    assert [sheet[ability.key] for ability in rules.abilities] == scores
    assert sheet.keys() >= rules.targets.keys()


def test_a_pool_character_has_d6_plus_2_hit_points(pool_six):
    sheet = made_with(pool_six, *POOL, 4, 1, 2, 3).after
    assert (sheet["hp"], sheet["gold"]) == (6, 60)


def test_four_dice_drop_the_lowest(rules):
    outcome = made_with(varied(rules, "4d6dl1"), *[6, 1, 5, 4] * 6)
    assert (outcome.after["str"], outcome.rolls[0]["dropped"]) == (15, [1])


@pytest.mark.parametrize("by_table", [6, 39, 40])
def test_the_server_rolls_what_real_dice_leave_and_each_roll_says_which(rules, by_table):
    sources = [roll["source"] for roll in made_with(rules, *TEN * by_table).rolls]
    assert sources == ["table"] * by_table + ["server"] * (40 - by_table)


@pytest.mark.parametrize("count", [0, 17, 19, 114, 118])
def test_real_dice_that_stop_part_way_ask_for_the_next_die(rules, count):
    with pytest.raises(DieNeeded, match=f"die {count + 1} is needed next, a d6"):
        made_with(rules, *[3] * count)


@pytest.mark.parametrize("face", [0, 7, -1])
def test_an_impossible_face_is_named(rules, face):
    with pytest.raises(BadInput, match=f"Die 2 is a d6, so it cannot show {face}"):
        made_with(rules, 1, face)


@pytest.mark.parametrize(("sides", "limit"), [(6, 20.5), (20, 43.8)])
def test_a_server_die_is_unbiased(sides, limit):
    """`limit` is chi-squared at one in a thousand."""
    dice = ServerDice(Random(7))
    shown = [dice.roll(sides) for _ in range(1000 * sides)]
    assert set(shown) == set(range(1, sides + 1))
    assert sum((shown.count(face) - 1000) ** 2 / 1000 for face in set(shown)) < limit


def test_generated_names_vary():
    assert len({random_name(preset("all-the-way"), Random(seed)) for seed in range(50)}) > 45
