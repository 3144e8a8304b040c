import pytest

from rolls.presets import preset
from tests.rolls.games.playing import Hero, three_dice

RULES = preset("cutpurses")


@pytest.fixture
def hero():
    """CON 9, DEX 11, STR 10, 9 hit points, 2 shillings, and the first trade."""
    return Hero(RULES, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 1, 1, 1)


def test_the_pool_is_on_a_base_of_6_and_a_trade_gives_skills_and_gear(hero):
    assert [hero[key] for key in ("con", "dex", "str", "hp", "gold")] == [9, 11, 10, 9, 2]
    skills = {each.key: hero[each.key] for each in RULES.skills if hero[each.key]}
    assert skills == {"menace": 2, "break-in": 1, "fight": 1}
    assert set(hero.last.given) == {"cudgel", "jerkin"}


@pytest.mark.parametrize(
    ("difficulty", "dice"),
    [("easy", [6, 6]), ("normal", [4, 4, 4]), ("hard", [3] * 4), ("extreme", [2, 2, 2, 3, 3])],
)
def test_more_dice_must_come_to_ability_and_skill_or_less(hero, difficulty, dice):
    assert hero.passes("menace", *dice, difficulty=difficulty)
    assert not hero.passes("break-in", *dice, difficulty=difficulty)


@pytest.mark.parametrize("target", ["dex", "skulk"])
def test_an_ability_or_an_unlearned_skill_is_the_ability_alone(hero, target):
    assert [hero.passes(target, *three_dice(total)) for total in (11, 12)] == [True, False]
    assert hero.passes(target, *three_dice(12), modifier=1)


def test_a_fight_is_2d10_and_skill_and_a_tie_wins_nothing(hero):
    assert [hero.oppose("fight", 2, 5, own, 5, 5) for own in (6, 7)] == [False, True]


def test_armour_soaks_what_it_rolls(hero):
    jerkin = [RULES.items_by_key["jerkin"].armor]
    hero.hurt(3, 4, worn=jerkin)
    assert hero["hp"] == 9
    hero.hurt(10, 1, worn=jerkin)
    assert (hero["hp"], hero.conditions) == (0, {"down"})
