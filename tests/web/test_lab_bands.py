from collections import Counter
from itertools import product

import pytest

from charforge.campaigns.services.lab import BandsQuery
from rolls import presets
from tests.web.visitor import text_of


@pytest.mark.parametrize("advantage", [-2, 0, 1])
def test_a_high_roll_with_advantage_matches_counting_every_throw(advantage):
    typed = {"dice": "d20", "roll": "high", "critical": "@roll = 20", "fumble": "@roll = 1"}
    [odds] = BandsQuery(**typed, score=15, modifier=3, advantage=advantage).answer()

    throws = product(range(1, 21), repeat=1 + abs(advantage))
    kept = [(max if advantage > 0 else min)(faces) for faces in throws]
    bands = Counter(0 if x == 20 else 3 if x == 1 else 1 if x + 3 >= 15 else 2 for x in kept)
    assert odds["asked"]["bands"] == [bands[place] / len(kept) for place in range(4)]


def test_a_bonus_die_matches_counting_every_throw():
    [odds] = BandsQuery(ruleset="investigators", score=45, advantage=1).answer()

    throws = product(range(10), repeat=3)
    kept = [min(10 * tens + units or 100 for tens in both) for units, *both in throws]
    edges = ((1, 1), (2, 9), (10, 22), (23, 45), (46, 95), (96, 100))
    counted = [sum(low <= x <= high for x in kept) / 1000 for low, high in edges]
    assert odds["asked"]["bands"] == counted


@pytest.mark.parametrize("slug", presets.SLUGS)
def test_every_preset_shows_each_of_its_bands(stranger, slug):
    rules, page = presets.preset(slug), stranger.read("/odds/bands/", ruleset=slug)

    names = [each.name for each in (*rules.checks.bands, *rules.other_checks)]
    assert [name for name in ("Checks", *names) if name not in page] == []


def test_a_save_that_rolls_high_is_made_by_an_average_character(stranger):
    page = stranger.read("/odds/bands/", ruleset="old-school", score=15, advantage=1)

    assert "Saves against magic d20 at 15 or over succeeds 30% of the time" in page
    assert "no advantage on this roll" in page


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"dice": "d"}, "dice", "cannot be read"),
        ({"dice": "7"}, "dice", "at least one die"),
        ({"dice": "d1000", "critical": "@roll = 1"}, "dice", "at most 100 totals"),
        ({"dice": "d20", "advantage_by": "tens"}, "advantage_by", "d100"),
        ({"dice": "d20", "critical": "@luck = 1"}, "critical", "luck"),
        ({"dice": "d20", "fumble": "1 / @margin"}, "fumble", "zero"),
        ({"dice": "d20", "fumble": "@roll = = 1"}, "fumble", "between two comparisons"),
        ({"ruleset": "chess"}, "ruleset", "no ruleset here"),
    ],
)
def test_a_bad_roll_is_explained_at_its_field(stranger, typed, field, words):
    response = stranger.get("/odds/bands/", typed)

    assert (response.status_code, words in text_of(response)) == (400, True)
    assert f'aria-invalid="true" autofocus aria-describedby="ask-{field}-about"' in response.text


def test_the_other_tabs_refuse_what_a_preset_does_not_do(stranger):
    def refusal(**query):
        return text_of(stranger.get("/odds/forecast/", query))

    assert "rise only by ticks" in refusal(ruleset="investigators", way="training")
    assert "no ticks, advances or training" in refusal(ruleset="old-school")
    started = stranger.submit("/odds/", "start", scores="3d6", checks="d20", ruleset="old-school")
    assert "built on its own dice" in text_of(started)
