"""A real server's sender, and a stand-in for Discord that answers as its documentation says."""

import json
import re
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.discord.stand_in import ID, TOKEN, URL, standing_in
from tests.faults.remote import Browser, Game
from tests.faults.sockets import Line
from tests.live import MANAGE, PATIENCE_SECONDS

REDIRECTED = Path(__file__).parents[1] / "discord/redirected.py"


@pytest.fixture(scope="module")
def running(server_on, database, tmp_path_factory):
    with standing_in() as discord:
        folder, port = tmp_path_factory.mktemp("discord") / "data", str(discord.server_port)
        server = server_on(database, folder, options=("--workers", "1"), STAND_IN_PORT=port)
        # Raises if there is nothing to replace, so no request can leave for Discord itself.
        server._command[server._command.index(MANAGE[1])] = str(REDIRECTED)
        with server:
            yield server, discord


@pytest.fixture
def discord(running):
    running[1].forget()
    return running[1]


@pytest.fixture
def game(running, discord):
    game = Game(running[0])
    url = f"{URL}?with_components=True&wait=0&thread_id={ID}"
    assert (
        game.gm.ask("PATCH", game.campaign + "discord/", {"url": url, "rolls": True}).status == 200
    )
    yield game
    game.gm.ask("DELETE", game.campaign + "discord/")
    assert TOKEN not in game.server.log


def roll(game, label):
    game.gm.post(game.campaign + "rolls/", expression="d6", label=label)


def settled(game):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (channel := game.gm.get(game.campaign + "discord/"))["waiting"]:
        assert time.monotonic() < deadline, game.server.log
        time.sleep(0.1)
    return channel


def gm_browser(game):
    browser = Browser(game.server)
    browser.form(game.made["personal_url"], "claim")()
    return browser


def test_a_request_is_as_discord_requires(game, discord):
    roll(game, "Luck")
    settled(game)

    [(path, _sent)] = discord.requests
    assert path == f"/api/v10/webhooks/{ID}/{TOKEN}?wait=true&thread_id={ID}"
    assert re.match(r"DiscordBot \(https?://\S+, \d[\w.]*\)", discord.agent)


@pytest.mark.parametrize(
    ("status", "code", "why"), [(401, 50027, "does not accept"), (403, 50013, "forbids it")]
)
def test_it_stops_says_why_and_loses_nothing(game, discord, status, code, why):
    discord.will_answer(status, json.dumps({"code": code}))
    roll(game, "First")
    channel = settled(game)
    roll(game, "Second")

    assert (channel["state"], why in channel["notice"]) == ("stopped", True)
    assert why in gm_browser(game).open(f"/{game.campaign}discord/").text
    assert (settled(game)["state"], len(discord.requests)) == ("stopped", 1)

    assert game.gm.ask("POST", game.campaign + "discord/test/", {}).status == 202
    assert (settled(game)["state"], len(discord.posts)) == ("connected", 3)
    assert re.search("(?s)First.*is connected.*Second", "".join(discord.posts))


@pytest.mark.parametrize(("code", "state"), [(10015, "deleted"), (10003, "stopped")])
def test_only_an_unknown_webhook_is_gone(game, discord, code, state):
    discord.will_answer(404, json.dumps({"code": code}))
    roll(game, "Luck")

    assert settled(game)["state"] == state


def test_a_gms_open_page_hears_that_posting_has_stopped(game, discord):
    browser, is_following = gm_browser(game), threading.Event()
    discord.meanwhile = lambda _path: is_following.wait(PATIENCE_SECONDS)
    discord.will_answer(403)
    roll(game, "Luck")

    with closing(Line(browser, f"/{game.campaign}")) as line:
        first = line.hear()
        # Until the server has made its own second look, which would hide a missing announcement.
        time.sleep(0.5)
        is_following.set()
        assert line.hear() != first
    assert "forbids it" in browser.open(f"/{game.campaign}").text


def test_a_refused_entry_takes_no_other_with_it(game, discord):
    discord.will_answer(403)
    roll(game, "Pause")
    settled(game)
    discord.blocked = "Rude"
    for label in ("Before", "Rude", "After"):
        roll(game, label)

    game.gm.ask("POST", game.campaign + "discord/test/", {})

    assert settled(game)["dropped"] == 1
    assert re.findall("Before|Rude|After", "".join(discord.posts)) == ["Before", "After"]
    assert any(re.search("(?s)Before.*After", sent["content"]) for _, sent in discord.requests)


def test_arrivals_are_posted_with_their_scores_and_without_warnings(game, discord):
    gm, hidden = game.gm, game.campaign + "hidden-characters/"
    gm.post(game.campaign + "character-files/", **gm.get(game.character + "export/"))
    scores = dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 17)
    typed = gm.post(game.campaign + "characters/typed/", name="Bran", scores=scores)
    gm.post(hidden, name="Lurker")
    gm.post(hidden, name="Orc")
    [orc] = [x for x in gm.all_of(game.campaign + "characters/") if x["name"] == "Orc"]
    gm.post(f"characters/{orc['id']}/scores/", target="str", score=19)
    gm.post(f"characters/{orc['id']}/move/", seat=game.sheet()["seat"])
    settled(game)

    by_file, by_hand, handed = discord.lines
    assert "was brought in from a file. Strength 10, " in by_file
    assert "Strength 17" in by_hand
    assert typed["warnings"]
    assert not [each for each in typed["warnings"] if each[:20] in by_hand]
    assert handed.startswith("**Orc** · Was handed to Mara. Strength 19, ")
