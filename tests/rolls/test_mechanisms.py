"""Each mechanism at its edges."""

import random
from itertools import product

import pytest

from rolls.dice import ServerDice, TableDice
from rolls.errors import BadInput, Refused
from rolls.fields import Sheet, changes_between
from rolls.mechanics import (
    adjustments,
    checks,
    completion,
    conditions,
    damage,
    first_choices,
    generation,
    levels,
    opposed,
    powers,
    second_chances,
    tables,
)
from rolls.mechanics.attempts import Attempt
from rolls.mechanics.opposed import Side
from rolls.mechanics.second_chances import Failure
from rolls.phrases import require_wording
from tests.rolls.sink import DOCUMENT, sink, sink_sheet

RULES = sink()


def run(rule, faces, *args, sheet=None, rules=RULES, **options):
    """The outcome, with the fields that it `moved`. Every die must be used."""
    dice, sheet = TableDice(faces), sheet or sink_sheet()
    outcome = rule(rules, sheet, dice, *args, **options)
    dice.require_all_used()
    outcome.moved = {field: now for field, _was, now in changes_between(sheet, outcome.after)}
    return outcome


def check(target, faces, sheet=None, rules=RULES, **how):
    return run(checks.check, faces, Attempt(target, **how), sheet=sheet, rules=rules)


def failure(target, face, is_first=True):
    made = check(target, [face])
    return Failure(made.rolls[0], made.detail, is_first)


@pytest.mark.parametrize(
    ("faces", "advantage", "total"),
    [
        ([47, 2], 1, 27),
        ([47, 2], -1, 47),
        ([50, 10], 1, 50),
        ([50, 10], -1, 100),
        ([41, 0, 9], 2, 1),
    ],
)
def test_real_tens_dice_follow_the_d100(faces, advantage, total):
    assert check("climb", faces, advantage=advantage).rolls[0]["total"] == total


def test_advantage_forfeits_the_tick_unless_a_condition_cancels_it():
    assert check("listen", [5, 9], advantage=1).moved == {}
    shaken = sink_sheet({"condition:shaken": 1})
    assert check("listen", [5], shaken, advantage=1).moved == {"tick:listen": 1}


def test_a_secret_fumble_sets_nothing_off_and_answers_no_prompt():
    sheet = sink_sheet({"asked:keep-calm": 1})
    for target in ("wit", "luck"):
        assert run(checks.check, [100], Attempt(target), True, sheet=sheet).moved == {}
    assert check("wit", [100], sheet).moved == {
        "asked:keep-calm": 0,
        "condition:shaken": 1,
        "track:stress": 1,
    }


def test_a_check_does_not_answer_the_prompt_that_its_own_band_asks():
    *bands, fumble = DOCUMENT["checks"]["bands"]
    asking = {"bands": [*bands, fumble | {"effects": ["ask keep-calm"]}]}
    rules = sink(checks=DOCUMENT["checks"] | asking)
    assert check("wit", [100], rules=rules).moved == {"asked:keep-calm": 1}


@pytest.mark.parametrize(
    ("faces", "nerve", "asked"), [([50], 49, 0), ([51, 4], 46, 0), ([51, 5], 45, 1), ([100], 44, 1)]
)
def test_a_loss_goes_by_the_result_and_a_fumble_takes_the_most(faces, nerve, asked):
    after = check("nerve", faces, loss="1/d6").after
    assert (after["track:nerve"], after["asked:keep-calm"]) == (nerve, asked)


@pytest.mark.parametrize("loss", ["1", "1/2/3", "1/", "1/@wit"])
def test_a_loss_that_cannot_be_read_is_refused(loss):
    with pytest.raises(BadInput) as refusal:
        check("nerve", [1], loss=loss)
    assert refusal.value.field == "loss"


def test_a_natural_critical_shows_without_an_armour_class():
    bands = [each | {"when": "@roll = 20"} for each in DOCUMENT["checks"]["bands"][:1]]
    rules = sink(attacks={"bands": bands + DOCUMENT["checks"]["bands"][2:4]})
    best, other = (run(checks.attack, [x], Attempt("brawl"), rules=rules) for x in (20, 19))
    assert (best.summary, best.detail["flair"]) == ("Brawl rolled 20 to hit: Critical", "critical")
    assert (other.summary, other.detail.get("flair")) == ("Brawl rolled 19 to hit", None)
    assert (
        second_chances.offers(rules, sink_sheet(), Failure(other.rolls[0], other.detail, True))
        == []
    )


@pytest.mark.parametrize(
    ("failed", "ways"),
    [
        (("climb", 90), ["push", "spend"]),
        (("climb", 91), ["push"]),
        (("climb", 96), []),
        (("climb", 41, False), []),
        (("brawl", 26), ["spend"]),
        (("luck", 51), []),
    ],
)
def test_which_second_chances_a_failure_has(failed, ways):
    assert [x.way for x in second_chances.offers(RULES, sink_sheet(), failure(*failed))] == ways


def test_a_push_pays_its_price_and_ticks_but_a_bought_success_does_not():
    pushed = run(second_chances.push, [40], failure("climb", 41))
    assert pushed.moved == {"tick:climb": 1, "track:stress": 1}
    assert run(second_chances.spend, [], failure("climb", 41), None).moved == {"track:luck": 49}


@pytest.mark.parametrize(
    ("faces", "won", "ticked"),
    [([20, 20], [1, 0], [1, 0]), ([20, 4], [0, 1], [0, 1]), ([90, 90], [1, 0], [0, 0])],
)
def test_the_better_band_wins_then_the_higher_score_and_only_a_winner_ticks(faces, won, ticked):
    keys = ("climb", "listen")
    sides = opposed.oppose(
        RULES, TableDice(faces), *(Side(x, sink_sheet(), Attempt(x)) for x in keys)
    )
    assert [each.rolls[0]["success"] for each in sides] == won
    assert [each.after[f"tick:{key}"] for each, key in zip(sides, keys, strict=True)] == ticked


def test_a_track_that_falls_when_rolled_falls_in_an_opposed_roll_too():
    side = Side("", sink_sheet(), Attempt("luck"))
    own, foe = opposed.oppose(RULES, TableDice([20, 20]), side, side._replace(score=50))
    assert (own.after["track:luck"], foe.after["track:luck"]) == (49, 50)


@pytest.mark.parametrize(
    ("blow", "moved"),
    [
        (4, {"hp": 6}),
        (10, {"hp": 0, "condition:wounded": 1}),
        (11, {"hp": 0, "condition:wounded": 1, "lost:str": 1, "asked:hold-on": 1}),
        (999, {"hp": 0, "condition:wounded": 1, "lost:str": 50, "asked:hold-on": 1}),
    ],
)
def test_a_blow_overflows_and_sets_off_its_triggers(blow, moved):
    assert run(damage.take_damage, [], blow).moved == moved


def test_armour_is_rolled_capped_and_never_heals():
    assert run(damage.take_damage, [4], 5, ["d4"]).moved == {"hp": 8}
    assert run(damage.take_damage, [4], 2, ["d4"]).moved == {}


def test_damage_names_a_derived_value_that_follows_the_current_score():
    strong = run(damage.roll_damage, [1, 4], "Club", "d6 + @might")
    weak = run(damage.roll_damage, [1], "Club", "d6 + @might", sheet=sink_sheet({"lost:str": 1}))
    assert (strong.rolls[0]["total"], weak.rolls[0]["total"]) == (5, 0)


def test_an_ability_heals_from_0_though_its_full_score_fell_under_its_loss():
    healed = run(adjustments.adjust, [], "str", 3, sheet=sink_sheet({"lost:str": 50}, str=40))
    assert RULES.score(healed.after, "str") == 3


def test_a_maximum_follows_a_score_and_a_condition_and_cuts_the_value():
    assert run(adjustments.adjust, [], "lore", 60).moved == {
        "lore": 60,
        "max:nerve": 39,
        "track:nerve": 39,
    }
    hp, nerve, *others = DOCUMENT["tracks"]
    rules = sink(tracks=[hp, nerve | {"maximum": "99 - 9 * @starved"}, *others])
    assert run(conditions.set_condition, [], "starved", True, rules=rules).after["max:nerve"] == 90


def test_a_rest_heals_to_the_maximum_ends_its_conditions_and_can_be_barred():
    sheet = sink_sheet({"lost:str": 9, "condition:out": 1, "condition:wounded": 1}, hp=8)
    rested = run(conditions.rest, [4], "night", sheet=sheet)
    assert rested.moved == {"hp": 10, "lost:str": 0, "condition:out": 0}
    with pytest.raises(Refused, match="no good with: starved"):
        run(conditions.rest, [], "night", sheet=sink_sheet({"condition:starved": 1}))


def test_the_end_of_an_adventure_ends_prompts_and_cuts_an_award_to_a_scale():
    sheet = sink_sheet({"asked:hold-on": 1, "condition:wounded": 1})
    ended = run(adjustments.close_adventure, [], (), {"luck": 60}, sheet=sheet)
    assert ended.moved == {"asked:hold-on": 0, "condition:wounded": 0, "track:luck": 99}


def test_a_level_comes_at_its_xp_and_not_past_the_last():
    gained = run(levels.gain_level, [6, 46, 3], sheet=sink_sheet(xp=100))
    assert gained.moved == {"count:levels": 1, "hp": 16, "max_hp": 16, "wit": 53}
    for sheet in (sink_sheet(xp=99), gained.after, sink_sheet({"count:levels": 2}, xp=9999)):
        with pytest.raises(Refused):
            run(levels.gain_level, [], sheet=sheet)


def test_a_power_takes_what_there_is_of_a_rolled_cost():
    sheet = sink_sheet({"power:ward": 1, "track:nerve": 1})
    spent = run(powers.use_power, [4], "ward", sheet=sheet)
    assert spent.moved == {"track:nerve": 0}
    with pytest.raises(Refused, match="takes 1 nerve"):
        run(powers.use_power, [], "ward", sheet=spent.after)


def test_a_row_takes_its_faces_and_a_chosen_one_replaces_the_last():
    assert run(tables.roll_table, [1, 1, 3], "loot").given == {"torch": 3}
    assert run(tables.roll_table, [1, 2], "loot").given == {"coat": 1}
    monk = run(tables.roll_table, [], "trade", "monk", sheet=sink_sheet({"row:trade:porter": 1}))
    assert monk.moved == {"row:trade:porter": 0, "row:trade:monk": 1, "latin": 31, "power:ward": 1}


def test_a_note_stays_flat_and_short_however_many_tables_are_rolled():
    row = {"name": "Row", "effects": ["raise stress by 1"] * 2}
    many = [{"key": f"t{n}", "name": "T", "at_creation": "roll", "rows": [row]} for n in range(40)]
    made = generation.generate(sink(tables=many), ServerDice())
    require_wording(made.note.wording)
    assert made.after["track:stress"] == 80
    assert made.note.endswith("rose from 39 to 40. More followed.")


def test_arranging_moves_starts_maxima_and_points_and_tables_wait_for_it():
    arranged = DOCUMENT["generation"] | {"abilities": {"method": "arranged", "dice": "d100"}}
    rules = sink(generation=arranged)
    made = generation.generate(rules, ServerDice(), TableDice([20, 80]))
    with pytest.raises(Refused, match="Arrange the scores first"):
        run(first_choices.choose_row, [], "trade", "monk", rules=rules, sheet=made.after)
    thrown = [first_choices.Thrown(made.rolls, made.detail["formulas"])]
    after = first_choices.arrange(rules, made.after, {"str": 80, "wit": 20}, thrown).after
    assert after == generation.generate(rules, ServerDice(), TableDice([80, 20])).after - Sheet(
        to_arrange=1
    )


def test_bound_points_go_only_on_listed_skills_and_a_suggestion_is_always_accepted():
    sheet = sink_sheet({"row:trade:porter": 1, "count:row_points": 50}, skill_points=60)
    for points, why in [({"listen": 11}, "Move 1 to: Climb"), ({"lore": 1}, "takes no points")]:
        with pytest.raises(BadInput, match=why):
            first_choices.spend_points(RULES, sheet, points, False)
    for seed in range(20):
        points = first_choices.suggest_points(RULES, sheet, random.Random(seed))
        assert first_choices.spend_points(RULES, sheet, points, True).after["climb"] == 80


def test_a_maximum_that_was_not_brought_is_that_of_the_level_reached():
    hp, *others = DOCUMENT["tracks"]
    rules = sink(tracks=[hp | {"starts_full": False, "maximum": "@level * 4"}, *others])
    sheet, _warnings = completion.fitted(rules, {"str": 50, "wit": 50, "hp": 11, "xp": 300})
    assert generation.complete(rules, sheet, ServerDice()).after["max_hp"] == 12


def test_a_character_from_elsewhere_takes_its_row_and_levels_for_what_it_did_not_bring():
    given = Sheet({"str": 50, "wit": 50, "xp": 300, "row:trade:porter": 1})
    made = run(generation.complete, [6, 5], sheet=given)
    assert (made.after["max_hp"], made.after["wit"], made.given) == (
        10 + 2 + 6 + 5,
        50,
        {"club": 1},
    )
    assert first_choices.next_choice(RULES, made.after) is None
    assert levels.levels_due(RULES, made.after) == 0

    whole = run(generation.complete, [], sheet=given + Sheet(hp=7, max_hp=9), equipped=True)
    assert (whole.after["hp"], whole.after["max_hp"], whole.given) == (7, 9, {})
    rolled = run(generation.complete, [2], sheet=Sheet(str=50, wit=50))
    assert rolled.after["row:trade:monk"]


@pytest.mark.parametrize("advantage", [-1, 0, 1])
@pytest.mark.parametrize("dice", [{}, {"dice": "d4", "add": "@skill"}])
@pytest.mark.parametrize("tie", ["higher-score", "higher-roll", "greater-margin", "nobody"])
def test_the_chance_to_win_is_the_share_of_all_throws_that_do(tie, dice, advantage):
    bands = [
        {"key": "best", "name": "Best", "success": True, "when": "@roll = 2"},
        {"key": "pass", "name": "Pass", "success": True},
        {"key": "miss", "name": "Miss", "success": False},
    ]
    d4 = [{"key": "normal", "dice": "d4"}]
    rules = sink(
        checks={
            "ties": "succeed",
            "difficulties": d4,
            "bands": bands,
            "advantage": {"method": "rolls", "most": 1},
        },
        opposed={"tie": tie, **dice},
    )
    own = Side("", Sheet(sink_sheet() | {"climb": 4}), Attempt("climb", advantage=advantage))
    sides = own, opposed.scored("climb", 3)
    throws = product(range(1, 5), repeat=2 + abs(advantage))
    rolls = [opposed.oppose(rules, TableDice(list(x)), *sides)[0].rolls[0] for x in throws]
    share = sum(roll["success"] for roll in rolls) / len(rolls)
    assert {roll["chance"] for roll in rolls} == {share} == {opposed.chance_to_win(rules, *sides)}


def test_the_chance_to_win_counts_an_extra_tens_die():
    own = Side("", sink_sheet(), Attempt("climb", advantage=1))
    weak, plain = opposed.scored("climb", 0), own._replace(attempt=Attempt("climb"))
    assert opposed.chance_to_win(RULES, own, weak) > opposed.chance_to_win(RULES, plain, weak)
