"""Imports and exports on a real server, while another table taps twenty times a second.

`python -m tests.benchmarks.files junk 50000 200000:5000`. A number is that many entries, and one
after a colon is that many characters.
"""

import json
import os
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.faults.long_files import JUNK, Watch, memory_of, post_file, write_junk, write_lengthened
from tests.faults.remote import Game
from tests.live import Server, children_of

IMPORT = "/api/v1/campaigns/import/"


def processor_seconds(pid):
    stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    own = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
    return own + sum(map(processor_seconds, children_of(pid)))


@contextmanager
def reported(name, game):
    pid, began = game.server.process.pid, time.monotonic()
    used = processor_seconds(pid)
    with Watch(game).running() as watch:
        yield
    print(
        f"{name}: {time.monotonic() - began:.1f} s, {processor_seconds(pid) - used:.1f} s of CPU; "
        f"{watch.memory[0]:.0f} MiB before, {max(watch.memory):.0f} at the peak, "
        f"{memory_of(game.server):.0f} after; WAL up to {max(watch.wal) / 1e6:.0f} MB; "
        f"the slowest of {len(watch.taps)} taps took {max(watch.taps):.2f} s",
        flush=True,
    )


def junk(game, path):
    for name in JUNK:
        write_junk(path, name)
        with reported(f"40 MB of junk, {name}", game):
            assert post_file(game.server, IMPORT, path).status == 400


def campaign(game, path, entries, characters=0):
    source = Game(game.server)
    source.player.post(source.character + "checks/", target="climbing")
    source.gm.post(source.campaign + "characters/")
    write_lengthened(path, source.gm.get(source.campaign + "export/"), entries, characters)
    size = f"{max(characters, 2):,} characters, {path.stat().st_size / 1e6:.0f} MB"
    with reported(f"Import of {entries:,} entries, {size}", game):
        answer = post_file(game.server, IMPORT, path)
        assert answer.status == 201, answer.text
    made = json.loads(answer.text)
    connection = HTTPConnection("127.0.0.1", game.server.port)
    with reported("Its export", game), closing(connection):
        key = {"Authorization": f"Bearer {made['key']}"}
        connection.request("GET", f"/api/v1/campaigns/{made['id']}/export/", headers=key)
        response = connection.getresponse()
        assert response.status == 200
        while response.read(1 << 20):
            pass


def measure(wanted):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Server(folder / "data", CHARFORGE_RATE_LIMITS="off", DATABASE_URL="") as server:
            game, path = Game(server), folder / "file.json"
            if wanted == "junk":
                junk(game, path)
            else:
                campaign(game, path, *map(int, wanted.split(":")))


if __name__ == "__main__":
    for each in sys.argv[1:]:
        measure(each)
