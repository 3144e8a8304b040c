"""1,000 tables at once, for a minute: `python -m tests.benchmarks.crowd`."""

import asyncio
import gc
import random
import re
import time
from argparse import ArgumentParser
from statistics import median, quantiles

import uvloop

from charforge.server.connections import raise_open_file_limit
from tests.benchmarks.phones import Phone
from tests.benchmarks.stage import cpu_seconds, memory_of, staged

PLAYERS, OPENED_A_SECOND = 4, 120


class Crowd:
    """At each table a GM watches the table's page, and the players roll on their sheets."""

    def __init__(self, port, tables, watchers):
        self.phones, self.rollers = [], []
        self.taps, self.rolled_at, self.shown = [], {}, []
        for table in tables:
            readers = [table["gm"], *table["players"][:watchers]]
            path = f"/campaigns/{table['campaign']}/"
            watching = [Phone(port, each, path, self.note_entries) for each in readers]
            sheets = list(zip(table["players"], table["characters"], strict=True))[watchers:]
            rolling = [
                Phone(port, person, f"/characters/{character}/", self.note_result)
                for person, character in sheets
            ]
            self.phones += watching + rolling
            self.rollers += [(each, table["target"]) for each in rolling]
        self.began = {}

    def note_entries(self, phone, html):
        now = time.monotonic()
        if phone.latest:
            self.shown += [(phone, entry, now) for entry in re.findall(r'id="e-(\w+)"', html)]

    def note_result(self, phone, html):
        if made := re.search(r"result=(\w+)", phone.poll):
            self.rolled_at.setdefault(made[1], self.began[phone])

    async def roll(self, phone, target, due):
        self.began[phone] = due
        await phone.tap(f"do=check&form=roll&target={target}")
        self.taps.append(time.monotonic() - due)

    async def play(self, server, rates, seconds):
        await at_a_rate(OPENED_A_SECOND, len(self.phones), lambda n, _: self.phones[n].open())
        await asyncio.sleep(2)
        # A collection here would be timed as the server's.
        gc.disable()
        for rate in rates:
            print(f"\n{rate} rolls a second")
            self.taps, self.rolled_at, self.shown = [], {}, []
            await self.measure(server, rate, seconds)

    async def measure(self, server, rate, seconds):
        used = cpu_seconds(server.process.pid), time.process_time()
        await at_a_rate(
            rate, rate * seconds, lambda _, due: self.roll(*random.choice(self.rollers), due)
        )
        ours, theirs = time.process_time() - used[1], cpu_seconds(server.process.pid) - used[0]
        await asyncio.sleep(2)
        first = {(phone, entry): at for phone, entry, at in reversed(self.shown)}
        shown = [at - self.rolled_at[x] for (_, x), at in first.items() if x in self.rolled_at]
        for what, times in (("A tap's answer", self.taps), ("A roll on another page", shown)):
            cuts = [f"{cut * 1000:.1f}" for cut in quantiles(times, n=100)]
            print(f"{what}: {len(times):,}, median {cuts[49]}, 95th {cuts[94]}, 99th {cuts[98]} ms")
        whole = median(each.bytes[0] for each in self.phones)
        later = median(size for each in self.phones for size in each.bytes[1:])
        print(f"Median bytes: {whole:,.0f} for a page, {later:,.0f} for a tap or an update")
        print(f"Errors: {sum(each.errors for each in self.phones)}")
        print(f"Cores: {theirs / seconds:.2f} for the server, {ours / seconds:.2f} for the phones")
        print(memory_of(server), flush=True)


async def at_a_rate(rate, count, work):
    start = time.monotonic()
    async with asyncio.TaskGroup() as everyone:
        for number in range(count):
            due = start + number / rate
            await asyncio.sleep(due - time.monotonic())
            everyone.create_task(work(number, due))


def main():
    parser = ArgumentParser()
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rolls", type=int, nargs="+", default=[100], help="a second, in turn")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--watchers", type=int, default=0, help="players on the table's page")
    options = parser.parse_args()
    raise_open_file_limit()
    with staged() as server:
        from tests.benchmarks.worlds import world

        tables = [world(PLAYERS, 10) for _ in range(options.tables)]
        with server:
            crowd = Crowd(server.port, tables, options.watchers)
            uvloop.run(crowd.play(server, options.rolls, options.seconds))


if __name__ == "__main__":
    main()
