"""Small things that a page must say, or send."""

import pytest

from tests.cast import Table, fresh
from tests.web.visitor import Visitor, campaign_page


def test_every_page_that_rolls_in_secret_says_so(table, gm, ilse):
    table.end_adventure()
    pages = [campaign_page(table, each) for each in ("", "screen/", "adventures/1/")]

    for path in (*pages, ilse, ilse + "improve/"):
        assert gm.read(path, modes="secret").count("Rolling in secret") == 1, path
        assert "Rolling in secret" not in gm.read(path, modes=""), path


@pytest.mark.parametrize("page", ["", "screen/"])
def test_new_day_names_the_day_that_it_ends(table, gm, page):
    buttons = gm.open(campaign_page(table, page)).buttons

    sent = [each.sends["press"] for each in buttons if each.text == "New day"]

    assert sent == [f"do=new-day&day={fresh(table.gm).campaign.day}"]


def test_a_list_of_one_skill_is_spoken_of_in_the_singular(db):
    table = Table()
    table.change_rules(skills=[table.rules.skills[0].model_dump()])

    page = Visitor(table.gm).read(campaign_page(table, "skills/"))

    assert "Edit this skill, or paste your own over it." in page
