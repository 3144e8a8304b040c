"""The pages about rules and bringing in offer what their reader can do, and nothing else."""

import pytest

from charforge.campaigns.inputs import ArchiveInput
from charforge.campaigns.services import lifecycle
from tests.importexport.stat_block.samples import ILSE
from tests.web.visitor import campaign_page, text_of


def test_a_player_has_a_button_for_the_rules_file_and_none_to_edit(table, owner):
    page = owner.get(campaign_page(table, "rules/")).content.decode()

    assert f'href="{campaign_page(table, "rules/download/")}"' in page
    assert "Edit the rules" not in page


@pytest.mark.parametrize(
    "page", ["rules/", "rules/edit/", "rules/upload/", "skills/", "bring-in/", "bring-in/form/"]
)
def test_an_archived_campaign_offers_no_button(table, gm, page):
    lifecycle.archive(table.gm, ArchiveInput())

    answer = gm.get(campaign_page(table, page))

    assert "archived" in text_of(answer)
    assert b"<button" not in answer.content.partition(b"<main")[2].partition(b"</main>")[0]


@pytest.mark.parametrize(("page", "text"), [("skills/", "Str: Rowing"), ("bring-in/", ILSE)])
def test_a_form_left_open_until_it_was_archived_gets_no_preview_and_keeps_its_text(
    table, gm, page, text
):
    lifecycle.archive(table.gm, ArchiveInput())

    answer = gm.submit(campaign_page(table, page), "preview", "paste", text=text)

    assert answer.status_code == 409
    assert " ".join(text.split()) in text_of(answer)
