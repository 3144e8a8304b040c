"""What the table's answers cannot show: the log, answers from outside any view, and side doors."""

import logging
from io import StringIO

import pytest
from django.db import connection
from django.test import Client, RequestFactory

from charforge.wsgi import application
from tests.api.client import Api
from tests.safety.asking import LINKS, ROWS, Row
from tests.safety.table import POLICY
from tests.safety.world import rolled_back

pytestmark = pytest.mark.django_db


@pytest.fixture
def log():
    """What the server's own handler writes, with every level let through."""
    django = logging.getLogger("django")
    [handler], level, written = django.handlers, django.level, StringIO()
    usual = handler.setStream(written)
    django.setLevel(logging.DEBUG)
    yield written
    django.setLevel(level)
    handler.setStream(usual)


def test_no_credential_is_logged_even_by_a_failure_that_quotes_it(world, asker, log):
    credentials = [world.keys["gm"], world.cookies["gm"], *(world.values[name] for name in LINKS)]
    linked = [row for row in ROWS if any(f"{{{name}}}" in row.path for name in LINKS)]

    def fail(*_):
        raise RuntimeError(f"Failed on {credentials}")

    for row in {(row.match.route, row.method): row for row in linked}.values():
        with rolled_back(), connection.execute_wrapper(fail):
            assert asker.send(row, "gm").status_code == 500, row
        asker.send(row._replace(path=row.path.replace("}", "}x", 1)), "gm")

    assert log.getvalue().count("Failed on") > 10
    assert "Not Found: /join/" in log.getvalue()
    assert [each for each in credentials if each in log.getvalue()] == []


def test_answers_that_no_view_gave_have_the_policy_too(asker, settings):
    settings.WHITENOISE_USE_FINDERS = settings.WHITENOISE_AUTOREFRESH = True
    client = Client(enforce_csrf_checks=True)
    unreadable = RequestFactory().get("/").environ | {"CONTENT_TYPE": "a/b; charset=hex"}
    headers = {}
    application(unreadable, lambda status, sent: headers.update(sent))
    answers = {
        200: client.get("/static/icon-192.png"),
        301: client.get("/odds"),
        400: client.get("/", headers={"Host": "elsewhere.invalid"}),
        403: client.post("/"),
        404: client.get("/nowhere/"),
        405: asker.send(Row("PUT", "/", "", [], {}), "gm"),
    }

    assert headers["Content-Security-Policy"] == POLICY
    for status, answer in answers.items():
        assert (answer.status_code, answer["Content-Security-Policy"]) == (status, POLICY)


def test_a_cookie_opens_nothing_in_the_api_and_a_key_opens_no_page(world):
    client = Client(headers={"Authorization": f"Bearer {world.keys['gm']}"})
    assert client.get(f"/campaigns/{world.table.id}/").status_code == 404

    client = Client()
    client.cookies["charforge"] = world.cookies["gm"]
    assert client.get(f"/campaigns/{world.table.id}/").status_code == 200
    assert client.get("/api/v1/seat/").status_code == 401


@pytest.mark.parametrize("header", ["Bearer", "Basic abc", "Bearer ÿ\0", "Bearer a b"])
def test_a_401_says_how_to_send_a_key(header):
    response = Api().send("GET", "seat/", headers={"Authorization": header})

    assert response.status_code == 401
    assert response["WWW-Authenticate"].startswith("Bearer")


def test_the_id_of_a_secret_is_no_cursor_to_a_player(world):
    owner, campaign = Api(world.keys["owner"]), f"campaigns/{world.table.id}/"

    owner.get(f"{campaign}log/?cursor={world.values['secret']}", 400)
    owner.get(f"{campaign}characters/?cursor={world.values['hidden']}", 400)


def test_secret_rolls_and_hidden_characters_change_nothing_that_a_player_reads(world):
    gm, owner = Api(world.keys["gm"]), Api(world.keys["owner"])
    campaign, ilse = f"campaigns/{world.table.id}/", f"characters/{world.ilse}/"
    parts = ("", "revision/", "log/", "characters/", "party/?show=all", "seats/")
    paths = [campaign + part for part in parts]
    paths += [ilse + part for part in ("", "log/", "progress/", "pending/")]
    before = [owner.get(path) for path in paths]

    gm.post(ilse + "checks/", {"target": "climbing", "secret": True, "dice": [1]})
    gm.post(campaign + "rolls/", {"expression": "d6", "secret": True})
    gm.post(campaign + "party-checks/", {"target": "str", "secret": True})
    [orc] = gm.post(campaign + "hidden-characters/")["results"]
    gm.post(f"characters/{orc['id']}/checks/", {"target": "str"})

    assert [owner.get(path) for path in paths] == before
