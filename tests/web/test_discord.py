import pytest

from charforge.discord.models import Message, Webhook
from tests.discord.stand_in import TOKEN, URL
from tests.web.visitor import campaign_page, text_of


@pytest.fixture
def page(table):
    return campaign_page(table, "discord/")


def test_a_gm_connects_chooses_tests_and_disconnects(gm, page):
    connected = gm.submit(page, "connect", url=f" {URL}\n", recaps="false")
    assert "Connected to Discord" in text_of(connected)
    assert TOKEN not in connected.text

    gm.submit(page, "choose", rolls=["false", "true"])
    assert list(Webhook.objects.values_list("token", "recaps", "rolls")) == [(TOKEN, False, True)]
    assert "waiting to go" in text_of(gm.submit(page, "test"))

    assert "Copy Webhook URL" in text_of(gm.submit(page, "disconnect"))
    assert (Webhook.objects.count(), Message.objects.count()) == (0, 0)


def test_a_refused_form_keeps_its_choices_but_not_the_url(gm, page):
    refused = gm.submit(page, "connect", url=URL.replace("https", "http"), rolls="true")

    assert (refused.status_code, Webhook.objects.count()) == (400, 0)
    assert "not a whole Discord webhook URL" in refused.text
    assert 'name="rolls" value="true" checked' in refused.text
    assert TOKEN not in refused.text


def test_a_deleted_webhook_is_explained_and_can_be_replaced(gm, page):
    gm.submit(page, "connect", url=URL)
    Webhook.objects.update(state="deleted", token="")

    assert "the webhook was deleted" in gm.read(page)
    assert gm.submit(page, "test").status_code == 409
    assert "Connected to Discord" in text_of(gm.submit(page, "connect", url=URL))


def test_the_page_is_for_gms_alone(owner, stranger, page):
    assert (owner.get(page).status_code, stranger.get(page).status_code) == (403, 404)
    assert owner.submit(page, "connect", url=URL).status_code == 403
