"""The scripts show words that the page hands them."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import join, press, start_campaign

pytestmark = pytest.mark.slow


def test_the_count_of_skill_points_agrees_with_its_noun(phone):
    gm, mara = phone(), phone()
    join(mara, start_campaign(gm, ruleset="Percentile"), "Mara")
    press(mara, "Spend skill points")

    for typed, said in (
        (299, "1 point left"),
        (300, "0 points left"),
        (301, "1 point too many"),
        (342, "42 points too many"),
    ):
        mara.get_by_role("spinbutton").first.fill(str(typed))
        expect(mara.locator("#points-left")).to_have_text(said)


def test_copying_a_sheet_as_text_says_that_it_did(seated):
    _, mara = seated
    mara.goto(mara.url + "text/")

    press(mara, "Copy: Stat block")

    expect(mara.get_by_role("button", name="Copy: Stat block")).to_have_text("Copied")
