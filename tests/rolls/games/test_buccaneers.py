import pytest

from rolls.presets import preset
from tests.rolls.games.playing import Hero, three_dice

RULES = preset("buccaneers")


@pytest.fixture
def hero():
    return Hero(RULES, *[1] * 3, *[2] * 5, *[3] * 2, *[4] * 2)


def test_four_abilities_total_40(hero):
    assert [hero[each.key] for each in RULES.abilities] == [10, 12, 9, 9]


def test_a_skill_is_its_ability_plus_levels_or_less_4_and_follows_it(hero):
    hero.spread({"swordplay": 4, "parry": 1})
    assert [hero[key] for key in ("swordplay", "parry", "sneak")] == [16, 13, 8]
    hero.adjust("dex", 1)
    assert [hero[key] for key in ("swordplay", "parry", "sneak")] == [17, 14, 9]


@pytest.mark.parametrize(
    ("score", "bands"),
    [
        (3, {4: "critical", 5: "failure", 12: "failure", 13: "fumble"}),
        (14, {4: "critical", 5: "success", 14: "success", 15: "failure", 17: "fumble"}),
        (15, {5: "critical", 6: "success", 16: "failure", 17: "fumble"}),
        (16, {6: "critical", 7: "success", 16: "success", 17: "failure", 18: "fumble"}),
        (20, {7: "success", 17: "failure", 18: "fumble"}),
    ],
)
def test_the_bands_at_their_edges(hero, score, bands):
    hero.put(int=score)
    assert {total: hero.band("int", *three_dice(total)) for total in bands} == bands


def test_a_modifier_moves_the_criticals_and_the_margin_is_shown(hero):
    assert hero.band("dex", *three_dice(6), modifier=4) == "critical"
    hero.check("dex", *three_dice(9))
    assert hero.last.summary.endswith("by 3")


def test_wounds_tell_under_a_third_at_0_and_at_the_maximum_below_0(hero):
    seen = []
    for blow in (6, 1, 3, 10):
        hero.hurt(blow)
        seen.append(hero.conditions | hero.asked)
    assert seen == [set(), {"reeling"}, {"reeling", "stay-up"}, {"reeling", "stay-up", "dying"}]
    assert hero.check("dex", 3, 3, 3)["against"] == 10
