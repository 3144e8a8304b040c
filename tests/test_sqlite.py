"""Our own SQLite backend, on a scratch file."""

import fcntl
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from charforge.core.config import database
from charforge.core.db.outages import report_outage
from charforge.core.db.sqlite import write_lock
from charforge.core.locks import file_lock
from tests.live import PATIENCE_SECONDS


@pytest.fixture
def ours(tmp_path, django_db_blocker):
    settings = database("", tmp_path)
    settings["OPTIONS"]["timeout"] = 0
    with (
        django_db_blocker.unblock(),
        closing(ConnectionHandler({"default": settings})["default"]) as opened,
    ):
        opened.cursor().execute("CREATE TABLE rolls (face)")
        opened.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        yield opened


@pytest.fixture
def other(ours):
    file = ours.settings_dict["NAME"]
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as opened:
        yield opened


def test_a_transaction_takes_the_write_lock_at_its_first_statement_even_a_read(ours, other):
    other.execute("INSERT INTO rolls VALUES (1)")

    ours.cursor().execute("SELECT 1")

    with pytest.raises(sqlite3.OperationalError, match="locked"):
        other.execute("INSERT INTO rolls VALUES (2)")


def test_after_a_refused_begin_no_statement_escapes_the_transaction(ours, other):
    other.execute("BEGIN IMMEDIATE")
    with pytest.raises(OperationalError, match="locked"):
        ours.cursor().execute("INSERT INTO rolls VALUES (0)")
    other.execute("COMMIT")

    ours.cursor().execute("INSERT INTO rolls VALUES (1)")
    ours.rollback()

    assert other.execute("SELECT * FROM rolls").fetchall() == []


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_writer_heads_the_queue_until_its_transaction_ends(ours, ending):
    ours.cursor().executemany("INSERT INTO rolls VALUES (%s)", [[1], [2]])

    with Path(f"{ours.settings_dict['NAME']}.write-lock").open("ab") as queue:
        with pytest.raises(BlockingIOError):
            fcntl.flock(queue, fcntl.LOCK_EX | fcntl.LOCK_NB)
        getattr(ours, ending)()
        fcntl.flock(queue, fcntl.LOCK_EX | fcntl.LOCK_NB)


@pytest.fixture
def alone(ours):
    """Outside any transaction."""
    ours.rollback()
    ours.set_autocommit(True)
    return ours


@pytest.fixture(params=["here", "on Windows"])
def held_elsewhere(request, ours, monkeypatch):
    """Holds the lock as another process would, for the length of a `with` block."""
    file = Path(f"{ours.settings_dict['NAME']}.write-lock")
    if request.param == "on Windows":
        monkeypatch.setattr(write_lock, "_lock_file", write_lock._lock_by_retrying)
        return lambda: file_lock(file, patience=0)

    @contextmanager
    def held():
        with file.open("ab") as queue:
            fcntl.flock(queue, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield

    return held


@pytest.mark.parametrize(
    "sql",
    [
        "\n insert into rolls VALUES (1)",
        "UPDATE rolls SET face = 2",
        "DELETE FROM rolls",
        "WITH one AS (SELECT 1)\nINSERT INTO rolls SELECT * FROM one",
        "CREATE TABLE more (face)",
        "VACUUM",
    ],
)
def test_a_write_outside_a_transaction_needs_the_lock(alone, held_elsewhere, sql):
    with held_elsewhere(), pytest.raises(OperationalError) as refusal:
        alone.cursor().execute(sql)

    assert "too busy" in report_outage(refusal.value)


def test_reads_and_backups_pass_a_writer(alone, held_elsewhere, tmp_path):
    with held_elsewhere(), alone.cursor() as cursor:
        assert cursor.execute("WITH one AS (SELECT 1) SELECT * FROM one").fetchall() == [(1,)]
        assert cursor.execute("SELECT count(*) FROM rolls").fetchone() == (0,)
        cursor.execute("VACUUM INTO %s", [str(tmp_path / "copy")])


def test_a_write_that_returns_rows_commits_before_it_lets_go(alone, other):
    with alone.cursor() as cursor:
        cursor.execute("INSERT INTO rolls VALUES (1), (2), (3), (4) RETURNING face")

        assert other.execute("SELECT count(*) FROM rolls").fetchone() == (4,)
        assert [cursor.fetchone(), *cursor.fetchmany(2), *cursor] == [(1,), (2,), (3,), (4,)]
        assert cursor.execute("SELECT 5").fetchall() == [(5,)]


def test_writers_that_gave_up_leave_one_thread_at_most_and_no_lock(
    alone, held_elsewhere, other, monkeypatch
):
    monkeypatch.setattr(write_lock, "JUST_AFTER_SECONDS", 0)
    before = set(threading.enumerate())
    with held_elsewhere():
        for _ in range(5):
            with pytest.raises(OperationalError, match="locked"):
                alone.cursor().execute("INSERT INTO rolls VALUES (0)")
        assert len(set(threading.enumerate()) - before) <= 1

    alone.settings_dict["OPTIONS"]["timeout"] = PATIENCE_SECONDS
    alone.cursor().execute("INSERT INTO rolls VALUES (1)")

    with held_elsewhere():
        assert other.execute("SELECT * FROM rolls").fetchall() == [(1,)]


def test_a_waiting_writer_goes_on_once_the_lock_is_free(alone, held_elsewhere, other):
    alone.settings_dict["OPTIONS"]["timeout"] = PATIENCE_SECONDS
    alone.inc_thread_sharing()
    with ThreadPoolExecutor(1) as pool:
        with held_elsewhere():
            writing = pool.submit(alone.cursor().execute, "INSERT INTO rolls VALUES (1)")
            assert not wait([writing], timeout=0.1).done
        writing.result()

    assert other.execute("SELECT * FROM rolls").fetchall() == [(1,)]


def test_a_thread_that_comes_straight_back_goes_behind_one_that_waits(tmp_path):
    file, order = tmp_path / "lock", []

    def write(name):
        with write_lock.write_lock(file, PATIENCE_SECONDS):
            order.append(name)

    with ThreadPoolExecutor(1) as pool:
        with write_lock.write_lock(file, 0):
            waiting = pool.submit(write, "waited")
            while len(write_lock._thread_queues[file]._threads) < 2:
                assert not wait([waiting], timeout=0.01).done
        write("came back")

    assert order == ["waited", "came back"]
