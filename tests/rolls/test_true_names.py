"""What rules and the lab's methods are called."""

import pytest

from charforge.campaigns.services.lab import ComparisonQuery
from rolls.errors import BadInput
from rolls.lab.questions import side_by_side
from rolls.lab.rulesets import rules_for
from rolls.presets import preset, varied


def founded(scores, checks, slug=None, **pool):
    [combination] = ComparisonQuery(scores=scores, checks=checks, **pool).answer().combinations
    return rules_for(combination, slug)


@pytest.mark.parametrize(
    ("scores", "checks", "pool", "slug"),
    [
        ("pool", "3d6", {}, "pool-six"),
        ("pool", "3d6", {"pool_faces": 2, "pool_base": 6}, "pool-three"),
        ("3d6", "d20", {}, "all-the-way"),
    ],
)
def test_a_combination_that_is_a_preset_starts_that_preset(scores, checks, pool, slug):
    assert founded(scores, checks, **pool) == preset(slug)


@pytest.mark.parametrize(
    ("scores", "checks", "slug", "name", "skills"),
    [
        ("pool", "d20", None, "12d6 pool scores, d20 checks", 0),
        ("4d6kh3", "d20", None, "4d6kh3 scores, d20 checks", 0),
        ("pool", "3d6", "all-the-way", "12d6 pool scores, 3d6 checks", 32),
        ("pool", "3d6", "starfaring", "Starfaring: 12d6 pool scores, 3d6 checks", 28),
    ],
)
def test_any_other_is_named_for_its_dice_and_has_no_skills_on_others_unasked(
    scores, checks, slug, name, skills
):
    rules = founded(scores, checks, slug)

    assert (rules.name, len(rules.skills)) == (name, skills)


def test_a_preset_varied_on_the_home_page_is_named_for_its_dice():
    pooled = varied(preset("all-the-way"), "pool", "3d6")

    assert pooled.name == "12d6 pool scores, 3d6 checks"
    assert pooled.summary == "12d6 pool scores, 3d6 checks, with 6 abilities and 32 skills."
    assert varied(preset("pool-six"), "3d6").name == "3d6 scores, 3d6 checks"
    assert varied(preset("pool-six"), ties="fail").name == preset("pool-six").name


def test_every_label_that_the_lab_prints_reads_back():
    shown = ComparisonQuery(
        scores="(2d6+6)*5 - 1, 4d6dl1, pool", pool_dice=9, pool_sides=4
    ).answer()
    labels = ", ".join(method.name for method in shown.methods)

    sources = [method.source for method in shown.methods]
    assert [each.source for each in ComparisonQuery(scores=labels).answer().methods] == sources
    assert list(side_by_side(labels)) == sources


def test_two_pools_are_told_apart_by_their_slugs():
    methods = ComparisonQuery(scores="pool, 18D6 Pool, 12d6 pool").answer().methods

    assert [method.slug for method in methods] == ["pool", "18d6 pool"]


@pytest.mark.parametrize("label", ["0d6 pool", "12d1 pool", "201d6 pool", "2d99999999 pool"])
def test_a_pool_past_the_limits_is_refused(label):
    with pytest.raises(BadInput, match="A pool has") as refusal:
        ComparisonQuery(scores=label).answer()
    assert refusal.value.field == "scores"
