"""One address cannot fill the disk by importing."""

import json
import shutil
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from charforge.campaigns.models import Campaign
from charforge.characters.models import Character
from charforge.importexport.files import reading, room
from charforge.ratelimit import counters
from tests.api.client import Api
from tests.importexport.files.played import character_file, exported
from tests.web.visitor import Visitor, text_of

SIZE = 100_000


@pytest.fixture
def ways_in(table, settings):
    """Each sends a file of SIZE bytes."""
    ilse = json.dumps(character_file(table.gm, table.ilse)).ljust(SIZE)
    campaign = json.dumps(exported(table.gm)).ljust(SIZE)
    api, visitor, at = Api.of(table.gm), Visitor(table.gm), f"campaigns/{table.id}/"
    settings.RATE_LIMITS = True

    def form(page, do, text):
        return visitor.submit(page, do, file=SimpleUploadedFile("file.json", text.encode()))

    return [
        lambda: api.send("POST", "campaigns/import/", campaign),
        lambda: api.send("POST", at + "character-files/", ilse),
        lambda: api.send("POST", at + "characters/import/", json.dumps({"text": ilse})),
        lambda: form("/import/", "import", campaign),
        lambda: form(f"/{at}files/", "bring-in", ilse),
        lambda: form(f"/{at}bring-in/", "bring-in", ilse),
    ]


def test_every_way_in_counts_its_bytes_against_one_limit(ways_in, monkeypatch):
    monkeypatch.setattr(counters.IMPORTING, "most", SIZE * (len(ways_in) + 1) - 1)
    assert all(send().status_code in (200, 201) for send in ways_in)
    stored = Campaign.objects.count(), Character.objects.count()

    for send in ways_in:
        refused = send()
        assert refused.status_code == 429
        assert "Try again in 24 hours" in text_of(refused)
    assert (Campaign.objects.count(), Character.objects.count()) == stored == (3, 7)


def test_the_limit_has_room_for_the_largest_file_twice():
    assert counters.IMPORTING.most >= 2 * reading.MOST_BYTES


def test_junk_and_a_repeat_do_not_count(table, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(counters.IMPORTING, "most", SIZE)
    client, file = Client(), json.dumps(exported(table.gm)).ljust(SIZE)

    def send(body):
        once = {"Idempotency-Key": "once"}
        return client.post("/api/v1/campaigns/import/", body, "application/json", headers=once)

    assert send("[" * SIZE).status_code == 400
    assert send(file).json()["id"] == send(file).json()["id"]


def test_a_disk_that_is_nearly_full_is_kept_for_play(table, ways_in, monkeypatch):
    monkeypatch.setattr(room, "is_sqlite", lambda: True)
    free = SimpleNamespace(free=room.RESERVED_BYTES + SIZE)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: free)

    for send in ways_in:
        refused = send()
        assert (refused.status_code, "disk is too full" in text_of(refused)) == (503, True)
    assert (Campaign.objects.count(), Character.objects.count()) == (1, 1)
    assert table.check("climbing", 1)
