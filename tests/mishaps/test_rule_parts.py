"""The editor's “More” section on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.accessibility.test_every_page import faults_on
from tests.browser.steps import follow, press, start_campaign
from tests.browser.test_house_rules import add, open_section


def open_part(gm, name):
    gm.locator("#section-more").get_by_role("button", name=re.compile(f"^(‹ )?{name}")).click()
    expect(gm.locator("#section-more > h2")).to_contain_text(name)


def new_table(gm):
    start_campaign(gm)
    follow(gm, "Rules")
    follow(gm, "Edit the rules")
    open_section(gm, "More")
    open_part(gm, "Tables")
    add(gm, "Name of a new one, in: Tables", "Finds")
    gm.get_by_label("Rows, one to a line").fill("1-2 Purse: Heavy.\n3-6 Nothing")
    press(gm, "Add these rows")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_table_is_pasted_given_an_effect_mended_and_saved(phone, scripts):
    gm = phone(java_script_enabled=scripts)
    new_table(gm)
    open_part(gm, "Purse")
    effects = gm.get_by_label("Effects", exact=True)
    effects.fill("raise silver by d6")
    open_section(gm, "Basics")
    press(gm, "Review and save")

    expect(effects).to_be_focused()
    expect(gm.get_by_role("alert")).to_contain_text("Finds › Rows › Purse › Effects › line 1")
    effects.fill("raise gold by d6")
    press(gm, "Review and save")
    press(gm, "Save the rules")

    gm.get_by_text("Finds", exact=True).click()
    expect(gm.get_by_text("Heavy. Gain d6 gold.")).to_be_visible()


def test_a_list_a_table_a_row_and_a_track_meet_wcag_and_fit_a_thumb(phone):
    gm = phone(bypass_csp=True)
    new_table(gm)
    faults = faults_on(gm, "#draft")

    for name in ("Purse", "More rules", "Tracks", "Hit points"):
        open_part(gm, name)
        faults += faults_on(gm, "#draft")

    assert not faults, "\n".join(faults)
