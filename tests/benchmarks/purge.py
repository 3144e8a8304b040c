"""Taps beside the largest purge: `python -m tests.benchmarks.purge [--postgres]`."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from tests.benchmarks.stage import staged
from tests.faults.ballast import LONG_AGO, add_records, count, lengthen_log, make_due
from tests.faults.remote import Game, Load

ENTRIES = 200_000
SEATS = 200
# At 100 taps a second: an hour's, and the ten minutes' that a new personal link reads.
OLD_RECORDS = 360_000
NEW_RECORDS = 60_000


def report(load, name, work):
    taps, began = [], time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not (taps and working.done()):
            sent = time.monotonic()
            assert load.write(), load.refusals[-1].text
            taps.append(1000 * (time.monotonic() - sent))
            time.sleep(0.02)
        working.result()
    print(
        f"{name}: {time.monotonic() - began:.1f} s. Of {len(taps):,} taps at another table, "
        f"the median took {statistics.median(taps):.0f} ms and the worst {max(taps):.0f} ms."
    )


def until_none(server, rows):
    while server.sql(f"SELECT 1 FROM {rows} LIMIT 1"):
        time.sleep(0.5)


def end_seats(game):
    for seat in game.gm.all_of(game.campaign + "seats/")[-20:]:
        game.gm.post(f"seats/{seat['id']}/personal-link/")
        assert game.gm.ask("DELETE", f"seats/{seat['id']}/").status == 204


def main():
    with staged() as server:
        with server:
            large, load = Game(server), Load(Game(server))
            for _ in range(SEATS):
                large.join()
            lengthen_log(large, ENTRIES)
            add_records(server, OLD_RECORDS)
            add_records(server, NEW_RECORDS, f"{datetime.now(UTC) - timedelta(minutes=1):%F %T}")
            report(load, "No chore", lambda: time.sleep(5))
            report(load, "20 seats given new links and removed", lambda: end_seats(large))
            make_due(large)
        with server:
            due = "campaigns_campaign WHERE deleted_at IS NOT NULL"
            report(load, f"A purge of {ENTRIES:,} entries", lambda: until_none(server, due))
            old = f"campaigns_idempotencyrecord WHERE at = '{LONG_AGO}'"
            report(load, f"{OLD_RECORDS:,} old records", lambda: until_none(server, old))
            assert count(server, "campaigns_campaign") == 1


if __name__ == "__main__":
    main()
