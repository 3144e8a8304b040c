"""An upgrade that moves a sheet's numbers, on whichever database the tests run on."""

import gzip
import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from tests.live import Site
from tests.releases.test_releases import as_far_as, but_for_version, log_in, log_served, unpacked

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parent / "0.1.0"


def step(site, *arguments):
    command = [sys.executable, "-m", "tests.releases.upgrading", *map(str, arguments)]
    return subprocess.run(command, env=site.env, cwd=RELEASE.parents[2]).returncode


def test_an_upgrade_that_was_killed_is_finished_by_the_next_start(start_server, tmp_path):
    site, old = Site(tmp_path / "data"), tmp_path / "old.sqlite3"
    old.write_bytes(gzip.decompress((RELEASE / "database.sqlite3.gz").read_bytes()))
    stored = but_for_version(json.loads(unpacked(RELEASE, "campaign.json")))
    caster = stored["characters"][0]
    caster["barred_spells"] = ["sleep", "große flut"]
    with closing(sqlite3.connect(old)) as database, database:
        database.execute(
            "UPDATE characters_character SET barred_spells = ? WHERE public_id = ?",
            (json.dumps(caster["barred_spells"]), caster["id"]),
        )
    assert step(site, "install", old) == 0

    for migration in ("0006_stats", "0007_tracks_as_stats", "0008_messages"):
        assert step(site, "die", migration) == -signal.SIGKILL
    server = start_server()

    key = (RELEASE / "gm-key.txt").read_text().strip()
    export = f"{server.url}/api/v1/campaigns/{stored['campaign']['id']}/export/"
    with urlopen(Request(export, headers={"Authorization": f"Bearer {key}"})) as answer:
        assert as_far_as(stored, json.load(answer)) == stored
    assert log_served(server, stored, key) == log_in(stored)
