"""Making a character's first choices by hand, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import double_tap, join, logged, press, start_campaign


def test_each_skill_draws_on_the_right_purse(phone):
    mara = phone()
    join(mara, start_campaign(phone(), ruleset="Investigators"), "Mara")
    press(mara, "Choose your occupation")
    mara.get_by_role("radio", name="Burglar").check()
    press(mara, "Take this one")
    purses = mara.locator("#purses output")
    expect(purses).to_have_count(2)
    bound, free = map(int, purses.all_inner_texts())

    with double_tap(mara.get_by_role("button", name="More on Sneak")):
        pass
    press(mara, "More on Swim")
    expect(purses).to_have_text([str(bound - 10), str(free - 5)])
    expect(mara.locator("[for=add-sneak]")).to_contain_text("20 → 30")

    mara.locator("#add-sneak").fill(str(bound + free))
    expect(purses).to_have_text(["0", "−5"])


def test_a_double_tap_on_choose_for_me_stays_on_the_reveal(phone):
    mara = phone()
    join(mara, start_campaign(phone(), ruleset="Old school"), "Mara")

    with double_tap(mara.get_by_role("button", name="Choose for me")):
        expect(mara.locator("#who")).to_contain_text("Class")

    expect(mara.get_by_role("button", name="Start playing")).to_be_visible()
    assert len(logged(mara, mara.url.removesuffix("rolled/"), "choice")) == 1


@pytest.mark.parametrize("scripts", [True, False])
def test_the_home_page_offers_only_house_rules_that_suit(phone, scripts):
    gm = phone(java_script_enabled=scripts)
    gm.goto("/")
    gm.get_by_text("House rules", exact=True).click()
    dice = gm.get_by_label("Check dice", exact=True)
    dice.select_option("3d6")

    gm.get_by_role("radio", name="Investigators").check()
    expect(dice).to_be_hidden()
    gm.get_by_label("Campaign name").fill("Fog")
    press(gm, "Create the campaign")

    expect(gm.get_by_role("heading", level=1)).to_have_text("Fog")
