"""What people do at the table, in the words on the buttons."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=15_000)

LONG_NAME = "W" * 80
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def start_campaign(gm, name="Salt & Iron", ruleset="3d6 all the way", real_dice=False):
    """Returns the invite link."""
    gm.goto("/")
    gm.get_by_label("Campaign name").fill(name)
    gm.get_by_role("radio", name=re.compile(f"^{ruleset}")).check()
    if real_dice:
        gm.get_by_text("House rules", exact=True).click()
        gm.get_by_label("Allow real dice").check()
    press(gm, "Create the campaign")
    return gm.get_by_role("textbox", name="Invite link").input_value()


def join(player, invite, name):
    player.goto(invite)
    player.get_by_label("Your name").fill(name)
    press(player, "Roll my character")


def join_and_play(player, invite, name, character):
    join(player, invite, name)
    player.get_by_label("Character's name").fill(character)
    press(player, "Start playing")
    expect(player.get_by_role("heading", level=1)).to_have_text(character)


def tap(page, key):
    page.locator(f"#t-{key} button").click()


def tray(page):
    return page.locator("#tray")
