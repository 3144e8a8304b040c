import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, join_and_play, press, start_campaign, tap, tray

pytestmark = pytest.mark.slow


def open_section(gm, name):
    gm.get_by_role("radio", name=name, exact=True).check()


def add(gm, label, name):
    gm.get_by_label(label, exact=True).fill(name)
    with gm.expect_navigation():
        gm.keyboard.press("Enter")


def test_a_gm_builds_a_game_and_changes_it_in_play_and_the_logs_stay_whole(phone, server):
    gm, player = phone(), phone()
    invite = start_campaign(gm, ruleset="12d6 pool, three abilities")
    campaign = gm.url
    gm.goto(campaign + "rules/")
    follow(gm, "Edit the rules")

    gm.get_by_label("Currency").fill("scrip")
    open_section(gm, "Abilities")
    press(gm, "Remove Willpower")
    for ability in ("Nerve", "Wits", "Luck"):
        add(gm, "New ability", ability)
    open_section(gm, "Skills")
    add(gm, "New skill under Nerve", "Bluffing")
    open_section(gm, "Creation")
    gm.get_by_label("Dice, in order").check()
    dice = gm.get_by_label("Dice for each ability")
    dice.fill("2d6 + 6")
    expect(gm.get_by_role("complementary", name="Preview")).to_contain_text("13.0 on average")
    expect(dice).to_be_focused()
    assert gm.evaluate("document.documentElement.scrollWidth") == 360
    press(gm, "Review and save")
    press(gm, "Save the rules")
    expect(gm.get_by_role("main")).to_contain_text("scrip")

    join_and_play(player, invite, "Mara", "Ilse")
    sheet = player.url
    expect(player.locator(".ability")).to_have_count(5)
    tap(player, "bluffing")
    expect(tray(player)).to_contain_text("Bluffing")
    score = player.locator("#t-bluffing .score").inner_text()

    follow(gm, "Edit the rules")
    open_section(gm, "Skills")
    gm.get_by_label("Name of the skill Bluffing").fill("Fast talk")
    add(gm, "New skill under Wits", "Tinkering")
    press(gm, "Review and save")
    expect(gm.get_by_role("main")).to_contain_text("Ilse")
    press(gm, "Save the rules")

    expect(player.locator("#t-tinkering")).to_be_visible()
    expect(player.locator("#t-bluffing .name")).to_contain_text("Fast talk")
    expect(player.locator("#t-bluffing .score")).to_have_text(score)
    player.goto(sheet + "log/?show=all")
    for line in ("Rolled with Strength", "Bluffing (succeeded|failed)", "new skill: Tinkering"):
        expect(player.get_by_role("main")).to_contain_text(re.compile(line))
    gm.goto(campaign + "log/?show=all")
    expect(gm.get_by_role("main")).to_contain_text("Bluffing is now called Fast talk")
    assert server.run("verify").returncode == 0
