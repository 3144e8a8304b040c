"""A limit of N lets exactly N through, with several processes asking and several answering."""

import json
import multiprocessing
from collections import Counter
from types import SimpleNamespace

import pytest

from charforge.ratelimit import counters
from tests.faults.remote import send

SENDERS, REQUESTS, LEFT = 8, 64, 20
WORDS = "salt and iron"
KNOWN = {"Charforge-Passphrase": WORDS}


@pytest.fixture(scope="module")
def limited(server_on, database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits") / "data"
    with server_on(
        database, folder, CHARFORGE_RATE_LIMITS="", CHARFORGE_PASSPHRASE=WORDS
    ) as server:
        yield server
    assert "Traceback" not in server.log
    assert WORDS not in server.log


@pytest.fixture
def made(limited):
    limited.sql("DELETE FROM limits_ratecounter")
    made = json.loads(ask(limited.port, "POST", "campaigns/", {"name": "Salt"}, KNOWN).text)
    limited.sql("DELETE FROM limits_ratecounter")
    return made


def ask(port, method, path, body, headers):
    headers = {"Content-Type": "application/json", **headers}
    text = body and json.dumps(body)
    return send(SimpleNamespace(port=port), method, f"/api/v1/{path}", text, headers)


def status(*request):
    return ask(*request).status


def flood(*request):
    with multiprocessing.get_context("fork").Pool(SENDERS) as senders:
        return Counter(senders.starmap(status, [request] * REQUESTS, chunksize=1))


def test_guesses_that_race_for_a_new_tally_get_exactly_their_limit(limited, made):
    statuses = flood(limited.port, "POST", "solo/", {}, {"Charforge-Passphrase": "pepper"})
    assert statuses == {403: counters.GUESSING.most, 429: REQUESTS - counters.GUESSING.most}


@pytest.mark.parametrize("name", ["FOUNDING", "JOINING", "WRITING", "WORKING", "BAD_KEYS"])
def test_what_is_left_of_a_limit_goes_to_exactly_that_many(limited, made, name):
    campaign, gm = f"campaigns/{made['id']}/", {"Authorization": f"Bearer {made['key']}"}
    usual, *request = {
        "FOUNDING": (201, "POST", "campaigns/", {"name": "Iron"}, KNOWN),
        "JOINING": (201, "POST", f"invites/{made['invite_code']}/", {"name": "Mara"}, {}),
        "WRITING": (201, "POST", campaign + "rolls/", {"expression": "d6"}, gm),
        "WORKING": (200, "GET", "odds/?expression=d6", None, {}),
        "BAD_KEYS": (401, "GET", campaign, None, {"Authorization": "Bearer wrong"}),
    }[name]
    assert status(limited.port, *request) == usual
    limited.sql(f"UPDATE limits_ratecounter SET used = {getattr(counters, name).most - LEFT}")
    assert flood(limited.port, *request) == {usual: LEFT, 429: REQUESTS - LEFT}
    assert status(limited.port, "GET", campaign, None, gm) == 200
