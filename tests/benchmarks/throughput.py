"""`make bench`: requests a second under wrk, as shares of a bare Django view's."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

from tests.benchmarks.stage import Request, api, in_process, memory_of, page, staged
from tests.live import free_port

HERE = Path(__file__).parent
SECONDS, ROUNDS = 2, 3


def wrk(url, requests, folder, seconds=SECONDS):
    listing = folder / "requests.tsv"
    listing.write_text("".join(f"{each.method}\t{each.path}\t{each.body}\n" for each in requests))
    headers = [f"-H{name}: {value}" for name, value in requests[0].headers.items()]
    load = ["wrk", "-t1", "-c8", f"-d{seconds}s", "-s", HERE / "wrk.lua", *headers, url]
    run = subprocess.run(
        [*load, "--", listing, str(time.time_ns())], capture_output=True, check=True
    )
    return json.loads(run.stdout.splitlines()[-1])


def median_round(bare, url, requests, folder):
    """The result and the baseline of the round with the middle share, and every round's errors.

    The two take turns, since a shared machine's speed drifts.
    """
    wrk(url, requests, folder, seconds=1)
    rounds = [
        (wrk(url, requests, folder), wrk(bare, [Request("/", {})], folder)) for _ in range(ROUNDS)
    ]
    rounds.sort(key=lambda pair: pair[0]["per_second"] / pair[1]["per_second"])
    result, baseline = rounds[ROUNDS // 2]
    return result | {"errors": sum(each["errors"] for each, _ in rounds)}, baseline


@contextmanager
def baseline_server():
    port = free_port()
    options = ["--interface=wsgi", "--workers=2", "--blocking-threads=1", f"--port={port}"]
    command = [sys.executable, "-m", "granian", *options, "--no-log", "baseline:application"]
    with subprocess.Popen(command, cwd=HERE) as process:
        try:
            yield _once_up(f"http://127.0.0.1:{port}")
        finally:
            process.terminate()


def _once_up(url):
    for _ in range(100):
        try:
            urlopen(url).close()
        except OSError:
            time.sleep(0.2)
        else:
            return url
    sys.exit("The baseline did not start.")


def scenarios():
    """Each one's name, its goal as a share of the baseline, and the requests to cycle through."""
    from charforge.characters.models import Entry
    from tests.benchmarks.worlds import world

    six, thirty, crowd, long, new = (
        world(*size) for size in ((6, 100), (30, 100), (300, 100), (1, 50_000), (1, 1))
    )
    sheet, long_sheet = (f"/characters/{each['characters'][0]}/" for each in (six, long))
    player = six["players"][0]

    def party(of, form="", **headers):
        return page(f"/campaigns/{of['campaign']}/", of["players"][0], form, **headers)

    def check(**headers):
        return [page(sheet, player, f"do=check&form=roll&target={six['target']}", **headers)]

    poll = re.search('data-poll="([^"]+)"', in_process(party(thirty))[0].text)[1]
    sheets = [page(f"/characters/{each}/", crowd["gm"]) for each in crowd["characters"]]
    log = page(f"{long_sheet}log/?show=all", long["players"][0])
    cursors = Entry.objects.filter(character__public_id=long["characters"][0]).order_by("pk")
    pages = [
        page(f"{log.path}&cursor={each}", long["players"][0])
        for each in list(cursors.values_list("public_id", flat=True))[100::100]
    ]
    scripted, free_roll = (
        {"Charforge-Showing": "modes="},
        "do=free-roll&form=free-roll&expression=d20",
    )
    api_check = api(f"{sheet}checks/", player, json.dumps({"target": six["target"]}))
    return [
        ("Character sheet", 0.13, [page(sheet, player)]),
        ("Character sheet, 300 different ones in turn", None, sheets),
        ("Party of 6", 0.115, [party(six)]),
        ("Party of 30", 0.085, [party(thirty)]),
        ("Party of 300", 0.025, [party(crowd)]),
        ("A poll with nothing new", 0.35, [page(poll, thirty["players"][0])]),
        ("A log page, at 50,000 entries", 0.09, [log]),
        ("A log page, 500 different ones in turn", None, pages),
        ("Roll and store a character", 0.05, [party(new, "do=roll&form=act")]),
        ("A check, stored durably: form", 0.07, check()),
        ("A check, stored durably: API", 0.07, [api_check]),
        ("A check, and the sheet straight after it", None, check(**scripted)),
        (
            "A roll, and the party of 30 straight after it",
            None,
            [party(thirty, free_roll, **scripted)],
        ),
    ]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def report(name, result, baseline, goal, queries):
    rates = (f"{each['per_second']:,.0f}" for each in (result, baseline))
    share = f"{result['per_second'] / baseline['per_second']:.3f}"
    latencies = (f"{result[each]:.1f}" for each in ("median", "p99"))
    row(name, *rates, share, goal or "", *latencies, queries, result["errors"])


def main():
    with staged() as server, server, baseline_server() as bare:
        folder, measured = server.data_dir.parent, scenarios()
        row(
            "Request",
            "A second",
            "Baseline",
            "Share",
            "Goal",
            "Median, ms",
            "99th, ms",
            "Queries",
            "Errors",
        )
        row(*["---"] * 9)
        wrk(bare, [Request("/", {})], folder)
        wanted = [each for each in sys.argv[1:] if not each.startswith("--")] or [""]
        for name, goal, requests in measured:
            if not any(each in name for each in wanted):
                continue
            result, baseline = median_round(bare, server.url, requests, folder)
            in_process(requests[0])
            report(name, result, baseline, goal, in_process(requests[0])[1])
        print(f"\n{memory_of(server)}")


if __name__ == "__main__":
    main()
