"""How long one table's taps take while others strain the server.

    python -m tests.benchmarks.steady [--postgres] [part of a load's name ...]

A load is a context manager in LOADS. It takes the server, and strains it until the block ends.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import count
from statistics import median
from threading import Event

from tests.benchmarks.stage import api, memory_mib, page, staged
from tests.benchmarks.throughput import row
from tests.faults.remote import send
from tests.faults.stalling import idle_connections, slow_readers, stalled_uploads

SECONDS, PAUSE_SECONDS, GOAL_MS = 5, 0.05, 500
_tokens = count()


def ask(server, request):
    body = request.body.replace("ONCE", f"steady{next(_tokens)}")
    return send(server, request.method, request.path, body or None, request.headers)


@contextmanager
def repeating(clients, work):
    """So many clients each call `work` again and again."""
    done = Event()

    def repeat():
        while not done.is_set():
            work()

    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(repeat) for _ in range(clients)]
        try:
            yield
        finally:
            done.set()
    for each in running:
        each.result()


def fetch(server, request):
    assert ask(server, request).status == 200


@cache
def long_campaign():
    from tests.benchmarks.worlds import world

    return world(1, 20_000)


def exports(server):
    of = long_campaign()
    export = api(f"/campaigns/{of['campaign']}/export/", of["gm"])
    return repeating(6, lambda: fetch(server, export))


def odds(server):
    shifts = count()

    def ask_afresh():
        shift = next(shifts)
        dice = f"{20 + shift % 10}d{20 + shift // 10 % 10}kh10"
        assert send(server, "GET", f"/odds/dice/?dice={dice}").status == 200

    return repeating(6, ask_afresh)


LOADS = {
    "Nothing": lambda server: repeating(1, lambda: time.sleep(0.1)),
    "200 stalled uploads": stalled_uploads,
    "200 slow readers": slow_readers,
    "200 idle connections": idle_connections,
    "6 exports of 20,000 entries at a time": exports,
    "6 questions to the odds lab at a time": odds,
}


def tap_times(server, tap):
    """In milliseconds, each on a new connection, as through nginx."""
    times, end = [], time.monotonic() + SECONDS
    while (began := time.monotonic()) < end:
        fetch(server, tap)
        times.append((time.monotonic() - began) * 1000)
        time.sleep(PAUSE_SECONDS)
    return times


def main():
    wanted = [each for each in sys.argv[1:] if not each.startswith("--")] or [""]
    with staged() as server, server:
        from tests.benchmarks.worlds import world

        table = world(6, 100)
        tap = page(
            f"/characters/{table['characters'][0]}/",
            table["players"][0],
            f"do=check&form=roll&target={table['target']}",
            **{"Charforge-Showing": "modes="},
        )
        for _ in range(20):
            fetch(server, tap)
        row("Load", "Taps", "Median, ms", "Worst, ms", "Goal", "Memory (PSS), MiB")
        row(*["---"] * 6)
        for name, load in LOADS.items():
            if any(each in name for each in wanted):
                with load(server):
                    times = tap_times(server, tap)
                    memory = memory_mib(server.process.pid)[1]
                figures = (f"{each:.0f}" for each in (median(times), max(times), GOAL_MS, memory))
                row(name, len(times), *figures)


if __name__ == "__main__":
    main()
