import pytest

from charforge.campaigns.models import IdempotencyRecord
from charforge.discord.models import Message, Webhook
from tests.discord.stand_in import TOKEN, URL


@pytest.fixture
def discord(campaign):
    return campaign + "discord/"


def test_a_gm_connects_chooses_tests_and_disconnects(gm, discord):
    assert gm.get(discord)["state"] == "disconnected"

    connected = gm.patch(discord, {"url": URL, "recaps": False})
    assert (connected["state"], connected["recaps"]) == ("connected", False)
    assert gm.patch(discord, {"rolls": True}) == {**connected, "rolls": True}
    assert gm.post(discord + "test/", status=202)["waiting"]
    assert gm.patch(discord, {"url": URL})["waiting"]

    gm.delete(discord)
    assert (Webhook.objects.count(), Message.objects.count()) == (0, 0)


def test_there_is_nothing_to_choose_or_test_without_a_webhook(gm, discord):
    assert gm.patch(discord, {"rolls": True}, 400)["field"] == "url"
    gm.post(discord + "test/", status=409)


def test_the_url_is_in_no_answer_log_or_receipt(gm, campaign, discord):
    seen = [
        gm.patch(discord, {"url": URL}, once="a"),
        gm.patch(discord, {"url": URL}, once="a"),
        gm.patch(discord, {"url": URL + "/github"}, 400),
        gm.patch(discord, {"url": URL * 9}, 400),
        *(gm.get(campaign + part) for part in ("", "log/", "discord/")),
        list(IdempotencyRecord.objects.values()),
    ]

    assert TOKEN[:10] not in str(seen)
    assert Webhook.objects.get().token == TOKEN
