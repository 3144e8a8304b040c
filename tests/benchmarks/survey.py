"""Times every page and endpoint that reads, the common writes and the commands, on a usual
campaign, on one ten times the size, and on one with 200 skills. Slowest first.

Run it as `python -m tests.benchmarks.survey`.
"""

import json
import re
import time
from statistics import median

from django.urls import URLResolver, get_resolver

from tests.benchmarks.stage import api, in_process, page, staged

RUNS = 5
QUERIES = {"odds/": "?expression=4d6kh3", "odds/dice/": "?dice=4d6kh3"}


def routes(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def reads(world):
    ids = world | {"character": world["characters"][0], "number": "1", "key": world["gm"]["key"]}
    ids |= {"slug": "all-the-way"}
    for route in dict.fromkeys(routes(get_resolver().url_patterns)):
        ids["code"] = world["share" if "shared/" in route else "invite"]
        path = re.sub(r"<\w+:(\w+)>", lambda found: ids.get(found[1], "none"), route)
        name = re.sub(r"<\w+:(\w+)>", lambda found: found[1].upper(), route)
        if path.startswith("/api/v1/"):
            path = path.removeprefix("/api/v1/")
            yield f"GET {name}", api(f"/{path}{QUERIES.get(path, '')}", world["gm"])
        else:
            yield f"GET {name}", page(path, world["gm"])


def writes(world):
    campaign, character = (
        f"/campaigns/{world['campaign']}/",
        f"/characters/{world['characters'][0]}/",
    )
    for path, body in (
        ("/campaigns/", {"name": "Another"}),
        (f"/invites/{world['invite']}/", {"name": "Another"}),
        (f"{character}checks/", {"target": world["target"]}),
        (f"{character}attacks/", {"target": "melee-attacks", "armor_class": 12}),
        (f"{character}adjustments/", {"field": "gold", "by": 5}),
        (f"{character}gear/", {"name": "Torch"}),
        (f"{campaign}rolls/", {"expression": "4d6kh3"}),
        (f"{campaign}party-checks/", {"target": world["target"], "roll_now": True}),
        (f"{campaign}new-day/", {}),
        (f"{campaign}end-adventure/", {"xp": 10}),
        (f"{campaign}characters/", {}),
    ):
        name = re.sub("[a-z2-7]{16,}", "ID", path)
        yield f"POST /api/v1{name}", api(path, world["gm"], json.dumps(body))


def timed(request):
    """Milliseconds and queries, or None if the route takes no such request."""
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        response, queries = in_process(request)
        times.append((time.perf_counter() - began) * 1000)
        if response.status_code >= 300:
            return None
    return median(times), queries


def commands(site, world):
    file = site.data_dir.parent / world["campaign"]
    for words in (
        ("verify",),
        ("backup", f"{file}.sqlite3"),
        ("export", world["campaign"], f"{file}.json"),
        ("import", f"{file}.json"),
    ):
        began = time.perf_counter()
        site.succeed(*words)
        yield words[0], ((time.perf_counter() - began) * 1000, "")


def main():
    with staged() as server, server:
        from tests.benchmarks.worlds import with_200_skills, world

        sizes = {
            "usual": (6, 2_000),
            "ten times": (60, 20_000),
            "200 skills": (6, 2_000, with_200_skills()),
        }
        results = []
        for size in sizes.values():
            played = world(*size)
            timings = {name: timed(each) for name, each in (*reads(played), *writes(played))}
            results.append(timings | dict(commands(server, played)))
    rows = {name: [each[name] for each in results] for name in results[0]}
    print(f"{'':70}", *(f"{name + ', ms and queries':>28}" for name in sizes))
    for name in sorted((name for name in rows if all(rows[name])), key=lambda n: -rows[n][1][0]):
        print(f"{name:70}", *(f"{ms:22.1f} {count:5}" for ms, count in rows[name]))


if __name__ == "__main__":
    main()
