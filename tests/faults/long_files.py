"""Large files and junk, sent to a real server without being held in memory."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.faults.remote import Answer
from tests.live import children_of

_START = '{"format":"charforge-campaign","version":2,'
# The start of each, and what fills it.
JUNK = {
    "lists": ("[", "[],"),
    "lists in the log": (_START + '"entries":[', "[],"),
    "objects in an entry": (_START + '"entries":[{"rolls":[', '{"a":[]},'),
    "one string": (_START + '"entries":[{"summary":"🎲', "ab "),
}


def write_junk(path, name, size=40_000_000):
    start, filling = JUNK[name]
    path.write_text(start + filling * (size // len(filling)), "utf-8")
    return path


def write_lengthened(path, file, count, characters=0):
    """A campaign's or a character's file, with copies of its first check up to so many entries.

    Every fourth is a change of gold instead. `characters` adds copies of the first, as created.
    """
    log, party = file.pop("entries"), file.get("characters") or [file["character"]]
    check = next(entry for entry in log if entry["kind"] == "check")
    [owner] = [each for each in party if each["id"] == check["character"]]
    now = {"adventure": file.get("campaign", check)["adventure"]}
    check = check | now | {"changes": [], "answers": None}
    if characters > len(party):
        [newest] = [x for x in party if x["id"] == log[-1]["character"]]
        creation = log[-1]
        for number in range(len(party), characters):
            party.append(newest | {"id": f"c{number}"})
            log.append(creation | {"id": f"c{number}", "character": f"c{number}"})
    numbers, gold = range(len(log), count), owner["gold"]
    owner["gold"] += sum(number % 4 == 0 for number in numbers)
    with path.open("w") as out:
        out.write(_compact(file | {"entries": log}).removesuffix("]}"))
        for number in numbers:
            entry = check | {"id": f"{number:016}"}
            if number % 4 == 0:
                change = {"field": "gold", "name": "Gold", "before": gold, "after": gold + 1}
                entry |= {"kind": "adjustment", "rolls": [], "detail": {}, "changes": [change]}
                gold += 1
            out.write("," + _compact(entry))
        out.write("]}")
    return path


def _compact(value):
    return json.dumps(value, separators=(",", ":"))


def post_file(server, link, path, headers=None, around=(b"", b"")):
    """The file is the body, or with `around` the middle of it."""
    length = path.stat().st_size + sum(map(len, around))
    headers = {"Content-Type": "application/json", "Content-Length": length, **(headers or {})}
    connection = HTTPConnection("127.0.0.1", server.port, timeout=600)
    with closing(connection), path.open("rb") as file:
        connection.request("POST", link, around[0], headers)
        connection.send(file)
        connection.send(around[1])
        response = connection.getresponse()
        return Answer(response.status, response.read().decode(), response.headers)


def memory_of(server):
    """In MiB, with each shared page counted once."""
    pids, total = [server.process.pid], 0
    for pid in pids:
        with suppress(OSError):
            pids += children_of(pid)
            rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
            total += int(rollup.partition("\nPss:")[2].split()[0])
    return total / 1024


class Watch:
    """Taps at a table, and notes the server's memory and the size of its write-ahead log."""

    def __init__(self, game):
        self.game, self.taps, self.memory, self.wal = game, [], [memory_of(game.server)], [0]

    @contextmanager
    def running(self):
        done = threading.Event()
        with ThreadPoolExecutor(2) as pool:
            jobs = [pool.submit(self._repeat, each, done) for each in (self._tap, self._look)]
            try:
                yield self
            finally:
                done.set()
        for job in jobs:
            job.result()

    def _repeat(self, job, done):
        job()
        while not done.wait(0.05):
            job()

    def _tap(self):
        began = time.monotonic()
        self.game.player.post(self.game.character + "checks/", target="climbing")
        self.taps.append(time.monotonic() - began)

    def _look(self):
        self.memory.append(memory_of(self.game.server))
        with suppress(FileNotFoundError):
            self.wal.append((self.game.server.data_dir / "charforge.sqlite3-wal").stat().st_size)
