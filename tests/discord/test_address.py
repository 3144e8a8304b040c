import logging

import pytest

from charforge.core.redaction import RedactingFormatter
from charforge.discord.address import read_address
from rolls.errors import BadInput
from tests.discord.stand_in import ID, TOKEN, URL

THREAD = "987654321098765432"


@pytest.mark.parametrize(
    ("url", "thread"),
    [
        (URL + "/", ""),
        (URL.replace("discord.com", "discordapp.com"), ""),
        (URL.replace("discord.com/api", "canary.discord.com/api/v10"), ""),
        (URL.replace("https://discord", "HTTPS://ptb.Discord"), ""),
        (f"{URL}?wait=true&thread_id={THREAD}", THREAD),
        (f"{URL}?thread_id={THREAD}&with_components=True&wait=0", THREAD),
    ],
)
def test_each_form_of_discords_address_gives_the_same_webhook(url, thread):
    assert read_address(url) == (ID, TOKEN, thread)


def test_any_other_address_is_refused_without_being_quoted():
    hosts = ["discord.com.test", "notdiscord.com", "discord.com@a.test", "a@discord.com"]
    hosts += ["discord.com:8443", "a.test/discord.com", "discordxcom", "dıscord.com"]
    tails = ["/../../users", "/github", "?thread_id=1", "?to=a", "#a", "\n", "%0d%0a", "é"]
    others = [URL.replace("https", "http"), URL[:60], URL.replace(ID, "١" * 18), ""]
    others += [URL.replace("discord.com", host) for host in hosts]

    for url in others + [URL + tail for tail in tails]:
        with pytest.raises(BadInput) as refusal:
            read_address(url)
        assert TOKEN[:8] not in refusal.value.detail


def test_the_servers_log_hides_a_webhooks_token():
    record = logging.makeLogRecord({"msg": f"Failed at {URL}?wait=true"})

    assert RedactingFormatter().format(record).endswith(f"/webhooks/{ID}/[hidden]?wait=true")
