"""SQLite makes a waiting writer sleep and try again, ever more slowly, so that under load one can
lose its turn for seconds. Waiting on a file lock instead wakes it the moment that it may write.

This only orders the writers. SQLite's own lock is still what keeps them apart.
"""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from django.db.backends.sqlite3 import base, features

if sys.platform == "win32":
    # granian runs a single worker there, whose few threads SQLite's waiting serves well enough.
    def _wait_for(queue: IO[bytes]) -> None: ...
else:
    import fcntl

    def _wait_for(queue: IO[bytes]) -> None:
        fcntl.flock(queue, fcntl.LOCK_EX)


class DatabaseFeatures(features.DatabaseFeatures):
    # `bulk_create` needs RETURNING to give ids. Django refuses an older SQLite as it connects.
    minimum_database_version = max(
        (3, 35), features.DatabaseFeatures.minimum_database_version or ()
    )
    # SQLite's own limit. Django's 999 would split a large party's entries over many statements.
    max_query_params = 32_766


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._held_begin = ""
        self._write_lock = ExitStack()
        self._for_life = ExitStack()
        self._for_life.enter_context(self.execute_wrapper(self._begin_late))

    def _begin_late(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """As on PostgreSQL, a transaction begins, and first locks, at its first statement."""
        if sql.startswith("BEGIN"):
            self._held_begin = sql
            return None
        if self._held_begin:
            self._queue_and_begin()
        return execute(sql, *rest)

    def _queue_and_begin(self) -> None:
        """If it fails, BEGIN is still held, so no later statement runs outside the transaction."""
        queue = Path(f"{self.settings_dict['NAME']}.write-lock")
        with ExitStack() as lock, self.wrap_database_errors:
            _wait_for(lock.enter_context(queue.open("ab")))
            self.connection.execute(self._held_begin)
            self._held_begin, self._write_lock = "", lock.pop_all()

    def commit(self) -> None:
        super().commit()
        self._leave_queue()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._leave_queue()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._leave_queue()

    def _leave_queue(self) -> None:
        self._held_begin = ""
        self._write_lock.close()
