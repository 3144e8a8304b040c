import os
import signal
import time

from tests.faults.remote import Game, Load
from tests.live import PATIENCE_SECONDS

KILLS = 20


def kill(server):
    """The server and all its workers, which are the process group that this test started."""
    os.killpg(server.process.pid, signal.SIGKILL)
    server.process.wait()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.is_listening() and time.monotonic() < deadline:
        time.sleep(0.01)


def test_twenty_kills_in_a_write_load_lose_no_acknowledged_roll(server_on, database, tmp_path):
    with server_on(database, tmp_path / "data", options=("--workers", "2")) as server:
        load = Load(Game(server))
        for turn in range(KILLS):
            with load.running(after=10 + turn):
                # So that the kills fall at different points of a write.
                time.sleep(turn * 0.003)
                kill(server)
            server.launch()
            server.wait_until_ready()

        print(f"{len(load.acknowledged)} acknowledged, {len(load.in_doubt)} cut off")
        assert not load.refusals
        assert len(load.in_doubt) >= KILLS, "The kills did not land among writes."
        load.assert_nothing_lost_or_doubled()
