import socket
from datetime import timedelta
from http.client import HTTPConnection

import pytest
from django.utils import timezone

from charforge.discord import channel, client, outbox
from tests.discord.stand_in import URL, standing_in


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    """Takes every request that was meant for Discord. No other host can be looked up."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *args, **options):
        assert host == "127.0.0.1"
        return look_up(host, *args, **options)

    def connection(host, timeout):
        assert host == "discord.com"
        return HTTPConnection(*server.server_address, timeout=timeout)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.setattr(client, "HTTPSConnection", connection)
    with standing_in() as server:
        yield server


@pytest.fixture
def connect(table):
    """Ilse is rolled first, so she is not news."""

    def connect(url=URL, **topics):
        assert table.ilse
        channel.change_channel(table.gm, channel.ChangeChannelInput(url=url, **topics))

    return connect


@pytest.fixture
def send(monkeypatch):
    """Does all that is due, after moving the clock on by `after` seconds."""

    def send(after=0):
        then = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: then() + timedelta(seconds=after))
        while due := outbox.due_webhooks():
            outbox.take_turn(due[0])

    return send
