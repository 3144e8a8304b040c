from itertools import product

import pytest

from rolls.dice import TableDice
from rolls.lab.luck import creation_luck
from rolls.mechanics.generation import generate
from rolls.odds import Distribution
from rolls.presets import preset
from rolls.ruleset import Ruleset
from tests.rolls.memory import live


def three_abilities(own_dice=None, **method):
    data = preset("pool-three").model_dump()
    data["generation"] |= {"abilities": method, "hit_points": "1", "gold": "1"}
    data["abilities"][2]["dice"] = own_dice
    return Ruleset.model_validate(data)


def create(rules, faces):
    outcome = generate(rules, TableDice(faces))
    scores = [outcome.after[ability.key] for ability in rules.abilities]
    return scores, creation_luck(outcome.rolls, outcome.detail)


def pool(sides, *faces):
    return three_abilities(method="pool", count=4, sides=sides, base=5, faces=faces)


@pytest.mark.parametrize(
    ("rules", "sides", "rank"),
    [
        (three_abilities("d4 * 2", method="in-order", dice="d3 + 1"), [3, 3, 4], sum),
        (three_abilities(method="arranged", dice="2d2kh1"), [2] * 6, sum),
        (pool(4, [1], [2], [3]), [4] * 4, sum),
        (pool(4, [1], [2, 4], [3]), [4] * 4, max),
    ],
)
def test_luck_is_the_rank_among_every_possible_character(rules, sides, rank):
    made = [create(rules, faces) for faces in product(*(range(1, each + 1) for each in sides))]
    values = [rank(scores) for scores, _ in made]

    for value, (_, luck) in zip(values, made, strict=True):
        assert luck["value"] == value
        assert luck["percentile"] == 100 * sum(other < value for other in values) / len(values)
        assert luck["tied"] == 100 * values.count(value) / len(values)


def test_a_pool_with_a_fixed_total_says_so_and_ranks_the_best_score(pool_six):
    _, luck = create(pool_six, [1, 1, 1, 1, 2, 2, 3, 3, 3, 5, 5, 6] + [1] * 4)

    assert luck["ranked"] == "best"
    assert "always total 60" in luck["summary"]
    assert "best score rolled, 12," in luck["summary"]


@pytest.mark.parametrize(
    ("faces", "words"),
    [([1, 1, 1], "as low as"), ([1, 1, 2], "for under 0.1%"), ([20] * 3, "for 99.9% of")],
)
def test_the_sentence_claims_no_more_than_is_true_at_either_end(faces, words):
    assert words in create(three_abilities(method="in-order", dice="d20"), faces)[1]["summary"]


def test_there_is_no_luck_without_dice_or_past_the_cost_cap():
    assert creation_luck([], {"sheet": []}) is None
    assert create(three_abilities(method="in-order", dice="10"), [])[1] is None
    assert create(three_abilities(method="in-order", dice="d999"), [1, 2, 3])[1] is None


def test_luck_keeps_only_a_few_large_distributions():
    before = live(Distribution)
    for bonus in range(12):
        assert create(three_abilities(method="in-order", dice=f"d100 + {bonus}"), [1, 2, 3])[1]
    assert live(Distribution) <= before + 4
