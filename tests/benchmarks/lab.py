"""Times the odds lab through the real server: `python -m tests.benchmarks.lab` (Linux)."""

import tempfile
import time
from bisect import bisect_left
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from rolls.lab.forecasts import MOST_STEPS
from rolls.notation import parse
from rolls.odds import TooCostly
from rolls.odds.cost import require_affordable_together
from rolls.odds.estimates import estimate
from tests.live import Server, children_of

STARTS = 5
API = "/api/v1/odds/"
NAMED = ["20d20", "10d10kh3", "3d6!"]
# Each grows with n, and is asked at the largest n that the cap allows.
FAMILIES = [
    "{}d6", "{}d20", "{}d100", "3d{}kh2", "{}d10kh10", "{}d6!", "{}d6!kh3", "200d{}kh1",
    "200d{}!kh1", "d{} * d100", "d{} * 10 + d10", "20d{}r1kl10",
]  # fmt: skip


def ask(server, path, **query):
    """Milliseconds of the server's processor time, milliseconds by the clock, and status."""
    worked = processor_milliseconds(server.process.pid)
    connection = HTTPConnection("127.0.0.1", server.port)
    began = time.perf_counter()
    connection.request("GET", f"{path}?{urlencode(query)}")
    response = connection.getresponse()
    response.read()
    connection.close()
    waited = (time.perf_counter() - began) * 1000
    return processor_milliseconds(server.process.pid) - worked, waited, response.status


def fresh_server(folder):
    return Server(Path(folder) / "data", "--workers", "1", CHARFORGE_RATE_LIMITS="off")


def first_answers(server):
    """After the home page, so that the process is up but has never seen the lab."""
    ask(server, "/")
    yield "opening view", ask(server, "/odds/")
    for dice in NAMED:
        yield dice, ask(server, "/odds/dice/", dice=dice)


def is_refused(rolls):
    try:
        require_affordable_together([estimate(parse(text).tree) for text in rolls])
    except TooCostly:
        return True
    return False


def largest(family, how_many, shift):
    def rolls(n):
        return [f"{family.format(n)} + {shift + each}" for each in range(how_many)]

    sizes = range(10 if family == "{}d10kh10" else 3, 201 if family[0] == "{" else 1001)
    allowed = sizes[: bisect_left(sizes, True, key=lambda n: is_refused(rolls(n)))]
    return rolls(allowed[-1]) if allowed else []


def heaviest_questions():
    pool = {"pool_dice": 200, "pool_sides": 1000, "pool_faces": 333}
    for family in FAMILIES:
        for shift, root in ((10, "/odds/"), (20, API)):
            for how_many in (1, 6):
                if rolls := largest(family, how_many, shift):
                    yield root + "dice/", {"dice": ",".join(rolls)}
            if rolls := largest(family, 1, shift + 20):
                yield root + "checks/", {"checks": rolls[0]}
                yield (
                    root + ("methods/" if root == API else ""),
                    {"scores": "pool", "checks": rolls[0], **pool},
                )
            if rolls := largest(family, 4, shift + 40)[:3]:
                asked = {"scores": "d999,d998,pool", "checks": ",".join(rolls), **pool}
                yield root + ("methods/" if root == API else ""), asked
    for steps in (*range(50, 250, 10), MOST_STEPS):
        for score in (-99, 50, 700):
            yield "/odds/forecast/", {"ruleset": "percentile", "score": score, "steps": steps}


def threads(pid):
    return list(Path(f"/proc/{pid}/task").iterdir())


def processes(pid):
    yield pid
    for child in children_of(pid):
        yield from processes(child)


def processor_milliseconds(pid):
    stats = [thread / "schedstat" for each in processes(pid) for thread in threads(each)]
    return sum(int(stat.read_text().split()[0]) for stat in stats) / 1e6


def resident_megabytes(pid):
    pages = sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in processes(pid))
    return pages * 4096 / 1e6


def main(folder):
    runs = []
    for _ in range(STARTS):
        with fresh_server(folder) as server:
            runs.append(dict(first_answers(server)))
    for name in runs[0]:
        worked, waited, _ = map(median, zip(*(run[name] for run in runs), strict=True))
        print(f"{name}: {worked:.0f} ms of processor, {waited:.0f} ms by the clock")

    with fresh_server(folder) as server:
        for tab in ("", "dice/", "checks/", "forecast/"):
            ask(server, "/odds/" + tab)
        timed = [(*ask(server, path, **query), path, query) for path, query in heaviest_questions()]
        for dice in ("200d1000", "200d20", "d1000!, d999!", ",".join(["d6+" * 65 + "d999"] * 6)):
            timed.append((*ask(server, "/odds/dice/", dice=dice), "/odds/dice/", dice[:30]))
        for status in sorted({each[2] for each in timed}):
            found = sorted((each for each in timed if each[2] == status), key=lambda each: -each[0])
            print(f"{len(found)} answered {status}, all within {max(e[1] for e in found):.0f} ms:")
            for worked, _, _, path, query in found[:3]:
                print(f"  {worked:.0f} ms of processor: {path} {query}")

        for n in range(4001):
            dice = f"{2 + n % 4}d{2 + n % 29}{('', 'kh2', 'r1')[n % 3]} + {n}"
            ask(server, API + "dice/" if n % 4 else "/odds/dice/", dice=dice)
            if n % 1000 == 0:
                print(f"after {n} expressions: {resident_megabytes(server.process.pid):.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
