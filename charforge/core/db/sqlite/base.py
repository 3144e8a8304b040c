"""SQLite makes a waiting writer sleep and try again, ever more slowly, so that under load one can
lose its turn for seconds. Waiting on a file lock instead wakes it the moment that it may write.

This only orders the writers. SQLite's own lock is still what keeps them apart.
"""

import sys
from pathlib import Path
from typing import IO, Any, cast

from django.db.backends.sqlite3 import base
from django.db.backends.sqlite3.features import DatabaseFeatures

from charforge.core.db.sqlite.conversions import Cursor, Operations

if sys.platform == "win32":
    # granian runs a single worker there, whose few threads SQLite's waiting serves well enough.
    def _wait_for(queue: IO[bytes]) -> None: ...
else:
    import fcntl

    def _wait_for(queue: IO[bytes]) -> None:
        fcntl.flock(queue, fcntl.LOCK_EX)


# Django has no public hook around a transaction, and its type stubs omit the private ones.
_Django: Any = base.DatabaseWrapper


class Features(DatabaseFeatures):
    # `bulk_create` needs RETURNING to give ids. Django refuses an older SQLite as it connects.
    minimum_database_version = (3, 35)
    # SQLite's own limit. Django's 999 would split a large party's entries over many statements.
    max_query_params = 32_766


class DatabaseWrapper(_Django):  # type: ignore[misc]
    features_class = Features
    ops_class = Operations
    _turn: IO[bytes] | None = None
    _yet_to_begin = False

    def _start_transaction_under_autocommit(self) -> None:
        """As on PostgreSQL, it begins with its first statement: work before that holds no lock."""
        self._yet_to_begin = True

    def create_cursor(self, name: None = None) -> Cursor:
        if self._yet_to_begin:
            self._begin()
        return cast(Cursor, self.connection.cursor(factory=Cursor))

    def _begin(self) -> None:
        self._yet_to_begin = False
        try:
            self._turn = Path(f"{self.settings_dict['NAME']}.write-lock").open("ab")  # noqa: SIM115
            _wait_for(self._turn)
            super()._start_transaction_under_autocommit()
        except BaseException:
            self._end_turn()
            # Or the block's next statement would run outside any transaction.
            self._yet_to_begin = True
            raise

    def _commit(self) -> None:
        super()._commit()
        self._end_turn()

    def _rollback(self) -> None:
        try:
            super()._rollback()
        finally:
            self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        self._yet_to_begin = False
        if self._turn:
            self._turn.close()
            self._turn = None
