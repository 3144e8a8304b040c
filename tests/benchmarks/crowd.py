"""200 tables at once, for a minute: `python -m tests.benchmarks.crowd`."""

import asyncio
import gzip
import os
import random
import re
import time
from collections import Counter
from html import unescape
from statistics import quantiles

from tests.benchmarks.stage import memory_of, page, staged

TABLES, BROWSERS_A_TABLE, ROLLS_A_SECOND, SECONDS = 200, 5, 20, 60
POLL_SECONDS = 1.2
OPENING_SECONDS = 20


class Phone:
    """One kept-alive connection, which polls its sheet as the page's script does."""

    def __init__(self, person, character, target, times):
        self.person, self.target, self.times = person, target, times
        self.sheet = self.poll = f"/characters/{character}/"
        self.turn = asyncio.Lock()

    async def follow(self, port, until):
        await asyncio.sleep(random.uniform(0, OPENING_SECONDS))
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        while time.monotonic() < until:
            due = time.monotonic() + POLL_SECONDS
            await self.send(page(self.poll, self.person))
            await asyncio.sleep(due - time.monotonic())

    async def roll(self):
        form = f"do=check&form=roll&target={self.target}"
        await self.send(page(self.sheet, self.person, form, **{"Charforge-Showing": "modes="}))

    async def send(self, request):
        body = request.body.replace("ONCE", os.urandom(8).hex())
        headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Content-Length": len(body)}
        lines = "".join(
            f"{name}: {value}\r\n" for name, value in (headers | request.headers).items()
        )
        began = time.monotonic()
        async with self.turn:
            self.writer.write(
                f"{request.method} {request.path} HTTP/1.1\r\n{lines}\r\n{body}".encode()
            )
            head = await self.reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", head)
            html = await self.reader.readexactly(int(length[1])) if length else b""
        status = int(head.split()[1])
        self.times.append((began, f"{request.method} {status}", time.monotonic() - began))
        if status == 200:
            found = re.search(rb'data-poll="([^"]+)"', gzip.decompress(html))
            self.poll = unescape(found[1].decode())


async def play(port, tables):
    """Returns what was sent once every phone had opened its sheet."""
    times = []
    phones = [
        Phone(person, character, table["target"], times)
        for table in tables
        for person, character in zip(table["players"], table["characters"], strict=True)
    ]
    start = time.monotonic() + OPENING_SECONDS + POLL_SECONDS
    async with asyncio.TaskGroup() as everyone:
        for phone in phones:
            everyone.create_task(phone.follow(port, start + SECONDS + POLL_SECONDS))
        for number in range(SECONDS * ROLLS_A_SECOND):
            await asyncio.sleep(start + number / ROLLS_A_SECOND - time.monotonic())
            everyone.create_task(random.choice(phones).roll())
    for phone in phones:
        phone.writer.close()
    return [(what, taken) for began, what, taken in times if start <= began < start + SECONDS]


def main():
    with staged() as server, server:
        from tests.benchmarks.worlds import world

        tables = [world(BROWSERS_A_TABLE, 10) for _ in range(TABLES)]
        sent = asyncio.run(play(server.port, tables))
        for what, count in [*sorted(Counter(what for what, _ in sent).items()), ("", len(sent))]:
            cuts = quantiles([taken * 1000 for each, taken in sent if what in each] * 2, n=100)
            print(
                f"{what or 'All':9} {count:7,}  median {cuts[49]:6.1f} ms  99th {cuts[98]:6.1f} ms"
            )
        print(memory_of(server))


if __name__ == "__main__":
    main()
