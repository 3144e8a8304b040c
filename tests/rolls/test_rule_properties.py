from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rolls import fields
from rolls.dice import ServerDice, TableDice
from rolls.mechanics import adjustments, advancement
from rolls.mechanics.generation import generate
from rolls.presets import GENERATIONS, preset, varied
from tests.rolls.sheets import VARIABLE, sheet_of

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
dice = st.integers(0, 2**32).map(lambda seed: ServerDice(Random(seed)))
RULES = preset("all-the-way")


@seeded
@given(st.sampled_from(VARIABLE), dice)
def test_pool_scores_always_average_10(slug, dice):
    rules = varied(preset(slug), "pool")
    sheet = generate(rules, dice).after
    assert sum(sheet[each.key] for each in rules.abilities) == 10 * len(rules.abilities)


@seeded
@given(st.sampled_from(VARIABLE), st.sampled_from(list(GENERATIONS)), dice)
def test_the_recorded_faces_make_the_same_character_again(slug, generation, dice):
    rules = varied(preset(slug), generation)
    first = generate(rules, dice)
    table = TableDice([face for roll in first.rolls for face in roll["dice"]])
    assert generate(rules, dice, table).after == first.after
    assert table.exhausted


@seeded
@given(dice)
def test_a_skill_is_its_dice_plus_its_abilitys_modifier(dice):
    outcome = generate(RULES, dice)
    for skill, roll in zip(RULES.skills, outcome.rolls[6:38], strict=True):
        modifier = RULES.modifier(outcome.after[skill.ability])
        assert outcome.after[skill.key] == sum(roll["dice"]) + modifier


@seeded
@given(st.integers(1, 17), st.integers(1700, 20_000), st.integers(1, 9), st.integers(1, 12), dice)
def test_training_charges_for_just_the_weeks_rolled_and_reverses(score, gold, weeks, asked, dice):
    sheet = sheet_of(RULES, riding=score, gold=gold, weeks=weeks)
    outcome = advancement.train(RULES, sheet, dice, "riding", asked)
    after, rolls = outcome.after, outcome.rolls
    assert after["gold"] == gold - sum(100 * roll["against"] for roll in rolls) >= 0
    assert after["weeks"] == weeks - len(rolls) >= max(weeks - asked, 0)
    assert after["riding"] == score + sum(roll["total"] > roll["against"] for roll in rolls) <= 18
    restored = adjustments.reverse(RULES, after, fields.changes_between(sheet, after))
    assert restored == sheet == sheet_of(RULES, riding=score, gold=gold, weeks=weeks)


@seeded
@given(st.integers(-5, 17), st.integers(1, 30), dice)
def test_each_improvement_roll_spends_one_that_was_due(score, due, dice):
    outcome = advancement.improve(RULES, sheet_of(RULES, {"due:riding": due}, riding=score), dice)
    assert outcome.after["due:riding"] == due - len(outcome.rolls)
    assert outcome.after["due:riding"] == 0 or outcome.after["riding"] == 18
