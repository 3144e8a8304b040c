"""A host lists and deletes campaigns beside a running server."""

import subprocess
from contextlib import closing

from tests.faults.ballast import count
from tests.faults.remote import Browser, Game
from tests.faults.sockets import Line
from tests.live import MANAGE, PATIENCE_SECONDS


def delete(game, typed, *options):
    return subprocess.run(
        [*MANAGE, "delete-campaign", game.made["id"], *options],
        env=game.server.env,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    ).returncode


def test_an_open_page_sees_its_campaign_deleted(server_on, database, tmp_path):
    with server_on(database, tmp_path / "data") as server:
        game, namesake, browser = Game(server), Game(server), Browser(server)
        browser.form(game.made["invite_url"], "join", name="Tomek")()
        line = Line(browser, f"/{game.campaign}")
        poll = f"/{game.campaign}?seen={line.hear()}"
        assert f"{game.made['id']}          2           2      3" in server.succeed("campaigns")

        assert delete(game, "yes\n") == 1
        assert browser.open(poll).status == 204
        assert delete(game, game.made["name"]) == 0
        with closing(line):
            assert line.hear() is None
        assert "This campaign was deleted" in browser.open(poll).text

        assert delete(game, game.made["name"], "--for-good") == 0
        assert browser.open(poll).status == 404
        assert count(server, "campaigns_campaign") == count(server, "characters_character") == 1
        namesake.give(gold=1)
