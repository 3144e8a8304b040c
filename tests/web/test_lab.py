import html
import re

import pytest

from charforge.campaigns.models import Campaign
from charforge.campaigns.queries.rules import rules_of
from rolls import presets
from rolls.ruleset import SWITCHES
from tests.web.visitor import text_of

SUCCESS = {
    5: "25.00 4.63 0.39 0.01",
    8: "40.00 25.93 5.40 0.72",
    10: "50.00 50.00 15.90 3.24",
    11: "55.00 62.50 23.92 5.88",
    12: "60.00 74.07 33.56 9.80",
    15: "75.00 95.37 66.44 30.52",
    18: "90.00 100 90.28 60.03",
    20: "100 100 97.30 77.85",
}


def start_buttons(response):
    found = re.findall(r'value="([^"]*)"[^>]*>Start a campaign', response.content.decode())
    return [html.unescape(value) for value in found]


def press(visitor, path, button, **typed):
    """Sends the page's own hidden fields, as a browser would."""
    page = visitor.get(path)
    form = re.search('<form id="start".*?</form>', page.content.decode(), re.DOTALL)[0]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return visitor.post(
        path, {**hidden, "press": start_buttons(page)[button], **typed}, follow=True
    )


def test_the_checks_tab_shows_the_table_of_chances(stranger):
    page = stranger.read("/odds/checks/")

    assert "Score d20 3d6 4d6 5d6" in page
    assert [score for score, row in SUCCESS.items() if f" {score} {row} " not in page] == []


def test_the_lab_opens_on_how_unequal_3d6_and_the_pool_make_characters(stranger):
    page = stranger.read("/odds/")

    shown = re.findall(r"(3d6|pool) scores on (\w+) checks A tie.*?deviation (\S+)", page)
    assert shown == [
        ("3d6", "3d6", "28.8"),
        ("3d6", "d20", "14.8"),
        ("pool", "3d6", "15.3"),
        ("pool", "d20", "6.5"),
    ]
    assert re.search(r"With 3d6 scores on 3d6 checks, .* with 12d6 pool scores on d20 checks", page)


def test_the_opening_view_shows_how_rare_high_pool_scores_are(stranger):
    over = stranger.read("/odds/").partition("Over 3d6 12d6 pool")[2]

    assert " 12 25.926 3.635 " in over
    assert " 15 4.630 0.0156 " in over


def test_the_forecast_shows_the_expected_gold_for_a_rise(stranger):
    page = stranger.read("/odds/forecast/")

    for row in ("10 50.00 1,000 2,000", "15 4.63 1,500 32,400", "17 0.46 1,700 367,200"):
        assert row in page


@pytest.mark.parametrize("slug", presets.SLUGS)
def test_every_preset_has_a_forecast_for_every_way_that_it_uses(stranger, slug):
    for way in set(SWITCHES) - {"fate"}:
        page = text_of(stranger.get("/odds/forecast/", {"ruleset": slug, "way": way, "steps": 3}))
        assert ("averages" in page) == getattr(presets.preset(slug), way).enabled


def test_dice_side_by_side_show_exactly_at_least_and_at_most(stranger):
    page = stranger.read("/odds/dice/", dice="d4, 2D2", total=3)

    assert "Exactly d4 2d2 1 25.000 0 2 25.000 25.000 3 25.000 50.000" in page
    assert "At least d4 2d2 1 100 100 2 75.000 100 3 50.000 75.000" in page
    assert "At most d4 2d2 1 25.000 0 2 50.000 25.000 3 75.000 75.000" in page
    assert "2d2 50.000 75.000 75.000" in page


def test_ten_thousand_totals_are_grouped(stranger):
    response = stranger.get("/odds/dice/", {"dice": "d1000 * 10 - d10 + 1"})

    assert "1 to 100 1.000 101 to 200 1.000" in text_of(response)
    assert response.content.count(b"<tr>") < 320


def test_a_remote_chance_is_never_shown_as_none_or_certain(stranger):
    page = stranger.read("/odds/dice/", dice="20d20", total=400)

    assert "20d20 <0.0001 <0.0001 100" in page
    assert "20d20 <0.0001 100 <0.0001" in stranger.read("/odds/dice/", dice="20d20", total=20)
    assert ">99.999" in stranger.read("/odds/dice/", dice="20d20", total=21)


@pytest.mark.parametrize(
    "path",
    [
        "?scores=7&checks=7",
        "?scores=d999, -d99, POOL&checks=d1000!, 1&pool_dice=200&pool_sides=1000",
        "dice/?dice=0",
        "dice/?dice=1000000000, -1000000000",
        "dice/?dice=200d1000kh1, d2&utm_source=chat",
        "checks/?checks=3&ties=fail",
        "forecast/?score=999",
        "forecast/?score=-99&steps=520",
    ],
)
def test_odd_but_fair_questions_are_drawn(stranger, path):
    response = stranger.get("/odds/" + path)

    assert response.status_code == 200
    assert b'class="chart"' in response.content


@pytest.mark.parametrize(
    ("tab", "field", "typed", "words"),
    [
        ("", "scores", "3d6, <b>", "“<b>” cannot be read. At character 1"),
        ("", "scores", "d1000", "Scores go from −99 to 999"),
        ("", "scores", "d4, d6, d8, d10", "from 1 to 3"),
        ("", "checks", "d20 + @str", "names cannot be used"),
        ("", "pool_faces", "4", "Two abilities cannot each have 4 faces"),
        ("", "pool_dice", "9" * 25, "200 or less"),
        ("dice/", "dice", "200d20", "too long"),
        ("dice/", "dice", ",", "from 1 to 6"),
        ("checks/", "checks", "d6/0", "divide by zero"),
        ("forecast/", "steps", "521", "520 or less"),
    ],
)
def test_a_bad_question_is_explained_and_stays_typed(stranger, tab, field, typed, words):
    response = stranger.get("/odds/" + tab, {field: typed})

    assert (response.status_code, words in text_of(response)) == (400, True)
    assert f'name="{field}" value="{html.escape(typed)}"' in response.content.decode()


def test_each_button_starts_a_campaign_with_its_own_rules(stranger):
    path = "/odds/?scores=2d6%2B6,pool&checks=d20,2d10&pool_dice=9&pool_faces=2&ties=fail"

    for button in range(4):
        landed = press(stranger, path, button, name=f"Game {button}")
        assert landed.request["PATH_INFO"].startswith("/campaigns/")
        assert f"Game {button}" in text_of(landed)

    started = [rules_of(campaign) for campaign in Campaign.objects.order_by("pk")]
    assert [rules.checks.normal.dice for rules in started] == ["d20", "2d10"] * 2
    assert {rules.checks.ties for rules in started} == {"fail"}
    assert started[0].generation.abilities.dice == "2d6 + 6"
    assert (started[3].generation.abilities.count, len(started[3].abilities)) == (9, 3)


def test_dice_that_no_campaign_can_use_are_refused_with_the_reason(stranger):
    response = press(stranger, "/odds/?checks=60d2", 0, name="Kept")

    assert (response.status_code, Campaign.objects.count()) == (400, 0)
    assert "at most 50 dice" in text_of(response)
    assert b'value="Kept"' in response.content
