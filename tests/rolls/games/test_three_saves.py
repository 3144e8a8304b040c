import pytest

from rolls.errors import BadInput, Refused
from rolls.mechanics import powers, values
from rolls.presets import preset, varied
from tests.rolls.games.playing import Hero

RULES = preset("three-saves")


@pytest.fixture
def hero():
    """STR 12, DEX 9, WIL 18, 4 hit points, and the fourth background."""
    return Hero(RULES, 4, 4, 4, 3, 3, 3, 6, 6, 6, 4, 4)


def test_real_dice_make_abilities_hit_points_and_a_background(hero):
    assert [hero[key] for key in ("str", "dex", "wil", "hp")] == [12, 9, 18, 4]
    assert hero.marked("row:background:") == {"deserter"}
    assert set(hero.last.given) == {"spear", "shield", "helmet", "rations", "torches"}


def test_the_pool_can_replace_3d6():
    hero = Hero(varied(RULES, "pool"), *[1] * 6, *[4] * 4, 5, 6)
    assert [hero[key] for key in ("str", "dex", "wil")] == [12, 10, 8]
    assert hero.rules.checks == RULES.checks


def test_a_save_is_at_or_under_the_current_value_but_for_1_and_20(hero):
    hero.adjust("str", -2)
    assert [hero.passes("str", roll) for roll in (10, 11)] == [True, False]
    hero.adjust("dex", -9)
    assert (hero.passes("dex", 1), hero.conditions) == (True, {"paralysed"})
    assert [hero.put(wil=25).passes("wil", roll) for roll in (19, 20)] == [True, False]


def test_armour_counts_for_3_at_most(hero):
    hero.hurt(5, worn=["2", "1", "1"])
    assert hero["hp"] == 2


def test_impaired_is_a_d4_and_enhanced_a_d12(hero):
    assert hero.deal("knife", 12, instead="enhanced") == 12
    with pytest.raises(BadInput, match="is a d4"):
        hero.deal("maul", 5, instead="impaired")


@pytest.mark.parametrize(
    ("blow", "strength", "asked", "conditions"),
    [(4, 12, set(), set()), (5, 11, {"stay-up"}, set()), (15, 1, {"stay-up"}, set()),
     (16, 0, set(), {"dead"})],
)  # fmt: skip
def test_damage_past_0_comes_off_strength(hero, blow, strength, asked, conditions):
    hero.hurt(blow)
    assert (hero["hp"], hero["str"]) == (0, strength)
    assert (hero.asked, hero.conditions) == (asked, conditions)


@pytest.mark.parametrize(("roll", "conditions"), [(9, set()), (10, {"critical-damage"})])
def test_the_save_is_against_the_new_strength(hero, roll, conditions):
    hero.hurt(7)
    hero.check("str", roll)
    assert hero.conditions == conditions


def test_strength_lost_to_poison_asks_for_no_save(hero):
    hero.adjust("str", -3)
    assert (hero["str"], hero.asked) == (9, set())


def test_rests_restore_unless_deprived(hero):
    hero.hurt(7)
    hero.put(**{"condition:deprived": 1})
    for key in ("short", "week"):
        with pytest.raises(Refused, match="Deprived"):
            hero.rest(key)
    hero.put(**{"condition:deprived": 0}).rest("short")
    assert (hero["hp"], hero["str"]) == (4, 9)
    hero.rest("week")
    assert hero["str"] == 12


def test_a_spell_fills_a_slot_until_a_nights_sleep(hero):
    hero.put(**{"power:hush": 1}).do(powers.use_power, "hush")
    assert values.slots_of(RULES, hero.sheet, 5) == (6, 10)
    hero.rest("night")
    assert hero["fatigue"] == 0


def test_a_level_gives_a_d6_and_raises_each_ability_that_a_d20_beats(hero):
    hero.put(xp=1).level(5, 12, 10, 19)
    assert [hero[key] for key in ("max_hp", "str", "dex", "wil")] == [9, 12, 10, 19]
