import pytest

from rolls.errors import Refused
from rolls.mechanics import powers
from rolls.presets import preset
from tests.rolls.games.playing import Hero, three_dice

RULES = preset("old-school")
SAVES = ("poison", "wands", "paralysis", "breath", "spells")


def hero_of(role, hit_die=4, scores=(10,) * 6):
    hero = Hero(RULES, *(face for score in scores for face in three_dice(score)))
    hero.choose("class", role, hit_die)
    return hero


def test_the_modifiers_step_at_3_4_6_9_13_16_and_18():
    steps = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [RULES.modifier(score) for score in range(3, 19)] == steps


@pytest.mark.parametrize(("con", "roll", "hp"), [(3, 2, 1), (10, 1, 1), (18, 8, 11)])
def test_the_first_hit_die_takes_constitution_and_gives_at_least_1(con, roll, hp):
    hero = hero_of("fighter", roll, (10, 13, con, 10, 10, 10))
    assert (hero["hp"], hero["max_hp"], hero["armor_class"]) == (hp, hp, 16)


@pytest.mark.parametrize(
    ("role", "die", "xp", "hp", "attack", "saves", "spells"),
    [
        ("fighter", 8, 360_000, 74, 7, [6, 7, 8, 8, 10], [0, 0, 0, 0, 0]),
        ("cleric", 6, 300_000, 55, 5, [6, 7, 9, 11, 9], [4, 4, 3, 3, 2]),
        ("magic-user", 4, 450_000, 37, 2, [11, 12, 11, 14, 12], [3, 3, 3, 3, 2]),
        ("thief", 4, 280_000, 38, 5, [10, 11, 9, 12, 10], [0, 0, 0, 0, 0]),
    ],
)
def test_each_class_at_the_tenth_level(role, die, xp, hp, attack, saves, spells):
    hero = hero_of(role, die).put(xp=xp - 1)
    for _level in range(8):
        hero.level(die)
    with pytest.raises(Refused, match=f"{xp:,}"):
        hero.level()
    hero.put(xp=10 * xp).level()
    assert (hero["max_hp"], hero["melee"], hero["missile"]) == (hp, attack, attack)
    assert [hero[key] for key in SAVES] == saves
    assert [hero[f"max_spells-{level}"] for level in range(1, 6)] == spells
    with pytest.raises(Refused, match="no further level"):
        hero.level()


def test_saves_roll_high_and_wisdom_counts_against_magic():
    hero = hero_of("fighter", scores=(10, 10, 18, 10, 16, 10))
    assert [hero.passes("poison", roll) for roll in (11, 12)] == [False, True]
    assert [hero.passes("spells", roll) for roll in (13, 14)] == [False, True]
    assert [hero.passes("str", roll) for roll in (10, 11)] == [True, False]


def test_an_attack_adds_its_bonus_and_its_ability_but_1_misses_and_20_hits():
    hero = hero_of("fighter", scores=(13, 8, 10, 10, 10, 10)).put(melee=2)
    cases = {("melee", 12, 15): True, ("melee", 11, 15): False, ("missile", 15, 15): False}
    cases |= {("melee", 1, 2): False, ("missile", 20, 30): True}
    assert {x: hero.attack(x[0], x[1], armor_class=x[2])["success"] for x in cases} == cases


def test_a_spell_is_spent_until_a_nights_sleep():
    hero = hero_of("magic-user")
    hero.do(powers.use_power, "heavy-eyelids")
    with pytest.raises(Refused):
        hero.do(powers.use_power, "heavy-eyelids")
    hero.rest("night")
    assert hero["spells-1"] == 1


def test_only_a_thief_picks_locks_and_on_a_d100():
    assert [hero_of("thief").passes("locks", roll) for roll in (15, 16)] == [True, False]
    assert not RULES.is_on(hero_of("cleric").sheet, "locks")
