"""Our own SQLite backend, on a scratch file."""

import fcntl
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from charforge.core.config import database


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
