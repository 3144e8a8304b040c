"""Locks between processes. Each is let go when its holder ends, even by `kill -9`."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import Error, connection

_IN_USE = "A charforge server is using this database. Stop it, then restore. Nothing was changed."
_PATIENCE_SECONDS = 24 * 60 * 60
_UPGRADE_LOCK = int.from_bytes(b"charforg")
_OTHERS_LIKE_US = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND application_name = current_setting('application_name')
"""


@contextmanager
def file_lock(
    file: Path, *, shared: bool = False, patience: float = _PATIENCE_SECONDS
) -> Iterator[None]:
    """SQLite's own locks on an empty database, since they work alike on every system."""
    with closing(sqlite3.connect(file, timeout=patience, isolation_level=None)) as holder:
        holder.execute("PRAGMA journal_mode=OFF")
        holder.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        holder.execute("SELECT * FROM sqlite_master").fetchall()
        yield


def upgrading() -> AbstractContextManager[None]:
    """Waits until no other process, on any machine, is migrating or restoring this database."""
    return file_lock(_beside_sqlite("upgrade")) if is_sqlite() else _advisory_lock()


@contextmanager
def serving() -> Iterator[None]:
    """Any number of servers can hold this at once."""
    if is_sqlite():
        with file_lock(_beside_sqlite("serve"), shared=True):
            yield
    else:
        with closing(connection.copy()) as presence:
            presence.ensure_connection()
            yield


@contextmanager
def no_server_running() -> Iterator[None]:
    """Refuses if one is. One that starts meanwhile waits."""
    with upgrading():
        if _is_served():
            raise CommandError(_IN_USE)
        yield


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _is_served() -> bool:
    if not is_sqlite():
        # Not a lock, which a restart of PostgreSQL would drop while the server runs on.
        with connection.cursor() as cursor:
            cursor.execute(_OTHERS_LIKE_US)
            return bool(cursor.fetchone())
    try:
        with file_lock(_beside_sqlite("serve"), patience=0):
            return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return True


def _beside_sqlite(purpose: str) -> Path:
    return Path(f"{connection.settings_dict['NAME']}.{purpose}-lock")


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # Polled, since a long migration elsewhere would outlast the connection's lock_timeout.
    while not _ask("pg_try_advisory_lock"):
        time.sleep(0.1)
    try:
        yield
    finally:
        # A connection that was lost has let go already.
        with suppress(Error):
            _ask("pg_advisory_unlock")


def _ask(function: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [_UPGRADE_LOCK])
        return bool(cursor.fetchone()[0])
