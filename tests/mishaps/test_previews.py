"""Text that is edited under its preview is previewed again, and never passed over."""

import gzip
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, start_campaign

EXPORT = Path(__file__).parents[1] / "releases/0.1.0/character.json.gz"
SCORES = "Str 9, Dex 9, Con 9, Int 9, Wis 9, Cha 9"


@pytest.fixture(params=[True, False], ids=["scripts", "no scripts"])
def gm(phone, request):
    page = phone(java_script_enabled=request.param)
    start_campaign(page)
    return page


def test_a_skill_list_edited_after_its_preview(gm):
    gm.goto(gm.url + "skills/")
    gm.get_by_label("Skills by ability").fill("Str: Rowing")
    press(gm, "Preview the list")
    gm.get_by_label("Skills by ability").fill("Str: Rowing\nDex: Juggling")

    press(gm, "Use this list")

    expect(gm.get_by_role("main")).to_contain_text("Juggling added")
    press(gm, "Use this list")
    expect(gm.get_by_text("The skill list is saved.")).to_be_visible()
    assert "Dexterity: Juggling" in gm.get_by_label("Skills by ability").input_value()


def test_a_stat_block_edited_after_its_preview(gm):
    gm.goto(gm.url + "bring-in/")
    gm.get_by_label("Stat block", exact=True).fill(f"Bo\n{SCORES}")
    press(gm, "Preview")
    gm.get_by_label("Stat block", exact=True).fill(f"Boris\n{SCORES}")

    press(gm, "Bring this character in")

    expect(gm.get_by_role("heading", level=2, name="Boris")).to_be_visible()
    press(gm, "Bring this character in")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Boris")


def test_an_exported_character_is_previewed_and_brought_in_with_no_text_to_edit(gm):
    gm.goto(gm.url + "bring-in/")
    content = gzip.decompress(EXPORT.read_bytes())
    file = {"name": "export.json", "mimeType": "application/json", "buffer": content}
    gm.get_by_label("or an exported character").set_input_files(file)
    press(gm, "Preview the file")
    name = gm.locator("#main .urgent h2").inner_text()

    expect(gm.get_by_role("textbox")).to_have_count(0)
    press(gm, "Bring this character in")
    expect(gm.get_by_role("heading", level=1)).to_have_text(name)
