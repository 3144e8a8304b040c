import pytest

from rolls.errors import Refused
from rolls.mechanics import tables, values
from tests.rolls.games.playing import Hero, recipe


def test_specials_come_at_a_fifth_and_criticals_at_a_twentieth():
    hero = Hero(recipe("specials"), climb=60)
    bands = {3: "critical", 4: "special", 12: "special", 13: "success", 60: "success"}
    bands |= {61: "failure", 98: "failure", 99: "fumble"}
    assert {roll: hero.band("climb", roll) for roll in bands} == bands
    assert not hero.put(climb=0).passes("climb", 1)
    assert not hero.put(climb=150).passes("climb", 100)


def test_specials_adds_half_of_intelligence_to_an_improvement_roll():
    hero = Hero(recipe("specials"), climb=60, int=13)
    assert (hero.improve("climb", 53), hero.improve("climb", 54, 6)) == (60, 66)


def test_doubles_are_criticals_and_an_ability_counts_five_times():
    hero = Hero(recipe("doubles"), str=11)
    bands = {1: "critical", 54: "success", 55: "critical", 56: "failure", 66: "fumble"}
    assert {roll: hero.band("str", roll) for roll in bands} == bands
    assert hero.check("str", 50, modifier=20)["against"] == 75
    assert hero.put(str=20).band("str", 100) == "fumble"


def test_doubles_ticks_a_failure_and_gains_with_no_roll():
    hero = Hero(recipe("doubles"))
    for key, roll in {"shoot": 20, "athletics": 11, "notice": 21, "persuade": 22}.items():
        hero.check(key, roll)
    assert hero.ticks == {"notice", "persuade"}
    assert hero.improve("notice", 3) == 23


def test_boons_and_banes_ticks_only_a_1_or_a_20():
    hero = Hero(recipe("boons-and-banes"), swords=10, sneak=10, swim=10, haggle=10)
    rolls = {"swords": 1, "sneak": 10, "swim": 11, "haggle": 20}
    assert [hero.passes(*each) for each in rolls.items()] == [True, True, False, False]
    assert hero.ticks == {"swords", "haggle"}
    assert hero.offers == {}


def test_boons_and_banes_pushes_for_a_bane_on_one_ability():
    hero = Hero(recipe("boons-and-banes"), swords=10, sneak=10)
    assert hero.passes("sneak", 15, 10, advantage=1)
    hero.check("swords", 11)
    assert hero.push(10, 3)["success"]
    assert hero.conditions == {"shaky"}
    assert not hero.passes("sneak", 10, 15)
    assert hero.passes("sneak", 10, advantage=1)
    assert hero.passes("swords", 10)


def test_dwindling_luck_rolls_under_alone_and_high_against_a_foe():
    hero = Hero(recipe("dwindling-luck"), knack=5, duel=2)
    assert [hero.passes("duel", 3, face) for face in (4, 5)] == [True, False]
    assert [hero.oppose("duel", 8, 3, face, 3, 3) for face in (4, 5)] == [False, True]
    assert (hero.improve("duel", 3, 4), hero.improve("duel", 4, 4)) == (7, 8)


def test_dwindling_luck_falls_whether_it_holds_or_not():
    hero = Hero(recipe("dwindling-luck"), 1, 1, 1, 6)
    assert [hero.passes("luck", *dice) for dice in ([6, 6], [6, 5], [6, 5])] == [False, True, False]
    assert hero["luck"] == 9


@pytest.mark.parametrize(("dice", "place"), [([1, 1], 0), ([1, 6], 5), ([2, 1], 6), ([6, 6], 35)])
def test_dwindling_luck_has_a_d66_table(dice, place):
    hero = Hero(recipe("dwindling-luck"), 1, 1, 1, 1, *dice)
    assert hero.marked("row:past:") == {hero.rules.tables_by_key["past"].rows[place].key}


def test_small_heroes_roll_their_hit_dice_again_at_each_level():
    hero, seen = Hero(recipe("small-heroes"), *[1, 4, 5] * 3, 5, 1), []
    assert {hero.rules.items_by_key[key].uses for key in hero.last.given} == {3}
    for xp, hit_dice in {1000: [2, 3], 3000: [4, 4, 4], 6000: [1] * 4}.items():
        with pytest.raises(Refused):
            hero.put(xp=xp - 1).level()
        hero.put(xp=xp).level(20, 9, 1, *hit_dice)
        seen.append(hero["max_hp"])
    assert (seen, hero["str"], hero["dex"]) == ([6, 12, 13], 12, 9)


def test_stress_rises_with_each_failure_and_a_skill_helps_any_ability():
    hero = Hero(recipe("stress-and-panic"), int=30, str=40, machinery=10)
    assert [hero.passes("machinery", roll) for roll in (39, 40)] == [True, False]
    assert hero.passes("machinery", 49, using="str")
    assert hero.band("int", 100) == "critical"
    assert not hero.put(int=95).passes("int", 90)
    assert hero["stress"] == 4


def test_stress_decides_how_bad_a_panic_is():
    hero = Hero(recipe("stress-and-panic"), int=30, stress=9)
    assert (hero.band("int", 44), hero.asked) == ("fumble", {"panic"})
    assert hero.passes("stress", 11)
    hero.check("stress", 10, 2)
    assert hero.conditions == {"trembling"}
    hero.put(stress=20).do(tables.roll_table, "panic", dice=[10])
    assert "frozen" in hero.conditions


def test_slots_follow_constitution_and_a_check_adds_its_ability():
    hero = Hero(recipe("slots"), 3, 3, 1)
    assert values.slots_of(hero.rules, hero.sheet, 0) == (0, 12)
    assert [hero.passes("con", roll) for roll in (13, 14)] == [False, True]
    assert hero.passes("str", 10, difficulty="easy")


def test_eight_or_more_adds_a_skill_and_an_abilitys_modifier():
    hero = Hero(recipe("eight-or-more"), dex=9, int=7, edu=5)
    hero.choose("career", "fleet")
    assert [hero.passes("pilot", 2, face) for face in (2, 3)] == [False, True]
    assert hero.check("pilot", 3, 3, using="edu")["total"] == 7
    assert (hero.check("trade", 3, 3)["total"], hero.check("dex", 3, 3)["total"]) == (3, 7)


def test_eight_or_more_takes_damage_off_three_abilities_in_turn():
    hero = Hero(recipe("eight-or-more"), str=5, dex=9, end=6)
    hero.hurt(8)
    assert ([hero[key] for key in ("end", "str", "dex")], hero.conditions) == ([0, 3, 9], set())
    hero.hurt(7)
    assert (hero.check("dex", 4, 4)["total"], hero.conditions) == (7, {"unconscious"})
    hero.hurt(5)
    assert "dead" in hero.conditions
