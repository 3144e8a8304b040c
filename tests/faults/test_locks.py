"""A writer that never lets go, and one that writes a great deal."""

import fcntl
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg
import pytest

from charforge.core.config import MOST_WAL_BYTES
from charforge.core.db.sqlite.write_lock import JUST_AFTER_SECONDS
from tests.faults.ballast import add_records, count
from tests.faults.remote import Caller, Game, Load
from tests.faults.test_outages import assert_outage, join_form

# Two waits of 5 seconds, and as much again for a busy machine.
SECONDS = 20
on_sqlite = pytest.mark.xdist_group("sqlite")


@contextmanager
def stuck_charforge(server):
    if url := server.env["DATABASE_URL"]:
        with psycopg.connect(url) as holder:
            holder.execute("SELECT FROM campaigns_campaign FOR UPDATE")
            yield
    else:
        with (server.data_dir / "charforge.sqlite3.write-lock").open("ab") as queue:
            fcntl.flock(queue, fcntl.LOCK_EX)
            yield


@contextmanager
def stuck_sqlite_shell(server):
    with closing(sqlite3.connect(server.data_dir / "charforge.sqlite3")) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield


def assert_writes_give_up(server, stuck):
    game = Game(server)
    load, join = Load(game), join_form(game)
    with ThreadPoolExecutor(1) as pool, stuck(server):
        began = time.monotonic()
        page = pool.submit(join)
        assert not load.write()
        assert_outage([*load.refusals, page.result()], "too busy")
        assert time.monotonic() - began < SECONDS
        assert game.sheet()["gold"] == 100

    time.sleep(JUST_AFTER_SECONDS)
    assert join().status == 303
    load.assert_nothing_lost_or_doubled()
    assert "Traceback" not in server.log


def test_writes_behind_a_stuck_one_get_503_in_seconds(server_on, database, tmp_path):
    server = server_on(database, tmp_path / "data")
    if database == "postgresql":
        # A host's own settings must not displace the timeout.
        server.env["DATABASE_URL"] += "?options=-c%20jit%3Doff"
    with server:
        assert_writes_give_up(server, stuck_charforge)


@on_sqlite
def test_writes_behind_another_program_get_503_in_seconds(server_on, tmp_path):
    with server_on("sqlite", tmp_path / "data") as server:
        assert_writes_give_up(server, stuck_sqlite_shell)


@on_sqlite
def test_many_more_writers_than_threads_all_get_503_in_seconds(server_on, tmp_path):
    with server_on("sqlite", tmp_path / "data", options=("--workers", "1")) as server:
        load = Load(Game(server))
        with ThreadPoolExecutor(64) as pool, stuck_charforge(server):
            began = time.monotonic()
            assert not any(list(pool.map(load.write, range(64))))
            assert time.monotonic() - began < SECONDS
        assert_outage(load.refusals, "too busy")


@on_sqlite
def test_a_rate_limit_is_not_counted_past_the_lock(server_on, tmp_path):
    with server_on("sqlite", tmp_path / "data", CHARFORGE_RATE_LIMITS="on") as server:
        guesser = Caller(server, "a" * 32)
        with stuck_charforge(server):
            assert_outage([guesser.ask("GET", "campaigns/" + "a" * 16 + "/")], "too busy")
        assert count(server, "limits_ratecounter") == 0

        time.sleep(JUST_AFTER_SECONDS)
        assert guesser.ask("GET", "campaigns/" + "a" * 16 + "/").status == 401
        assert count(server, "limits_ratecounter") == 1


@on_sqlite
def test_the_wal_of_a_large_write_is_cut_back_by_the_next_taps(server_on, tmp_path):
    with server_on("sqlite", tmp_path / "data") as server:
        load, wal = Load(Game(server)), server.data_dir / "charforge.sqlite3-wal"
        add_records(server, 100_000)
        assert wal.stat().st_size > 2 * MOST_WAL_BYTES

        assert all(load.write() for _ in range(5))

        assert wal.stat().st_size <= MOST_WAL_BYTES
