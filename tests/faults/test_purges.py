"""The sweep at a server's start, beside a table that plays on. tests/benchmarks/ times it."""

import time

from tests.faults.ballast import LONG_AGO, add_records, count, lengthen_log, make_due
from tests.faults.remote import Game, Load
from tests.faults.test_kills import kill
from tests.live import PATIENCE_SECONDS

ROWS = 20_000


def restart(server):
    kill(server)
    server.launch()
    server.wait_until_ready()


def play_until(load, is_over):
    deadline = time.monotonic() + 3 * PATIENCE_SECONDS
    while not is_over():
        assert load.write(), load.refusals[-1].text
        assert time.monotonic() < deadline, load.game.server.log
        time.sleep(0.02)


def play_through_part(load, rows):
    """Returns once three taps in a row have each found that fewer rows were left, but some."""
    seen = set()

    def is_over():
        left = count(load.game.server, rows)
        assert left, "They went at once."
        seen.add(left)
        return len(seen) > 3

    play_until(load, is_over)


def test_taps_pass_a_purge_and_the_next_sweep_finishes_one_that_was_killed(
    server_on, database, tmp_path
):
    with server_on(database, tmp_path / "data", options=("--workers", "1")) as server:
        doomed, load = Game(server), Load(Game(server))
        lengthen_log(doomed, ROWS)
        make_due(doomed)
        entries = "characters_entry WHERE campaign_id = 1"

        restart(server)
        play_through_part(load, entries)
        kill(server)

        assert 0 < count(server, entries) < ROWS
        assert "Checked 1 character" in server.succeed("verify")
        assert server.run("export", doomed.made["id"], tmp_path / "half.json").returncode == 1
        server.launch()
        server.wait_until_ready()
        assert doomed.gm.ask("POST", doomed.campaign + "restore/", {}).status in (401, 404, 409)
        play_until(load, lambda: count(server, "campaigns_campaign") == 1)
        load.assert_nothing_lost_or_doubled()
        assert "Traceback" not in server.log


def test_taps_pass_the_deleting_of_old_records(server_on, database, tmp_path):
    with server_on(database, tmp_path / "data", options=("--workers", "1")) as server:
        load, old = Load(Game(server)), f"campaigns_idempotencyrecord WHERE at = '{LONG_AGO}'"
        add_records(server, 3 * ROWS)

        restart(server)
        play_through_part(load, old)
        play_until(load, lambda: not count(server, old))

        assert count(server, "campaigns_idempotencyrecord") == len(load.acknowledged)
