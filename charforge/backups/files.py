"""A backup is an SQLite file, whichever database it came from, with a checksum at its end."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

# SQLite ignores whatever follows its last page, and would not notice a changed byte in a name.
_SEAL_MARK = b"\ncharforge sha256 "
_SEAL_BYTES = len(_SEAL_MARK) + 64
_CHUNK_BYTES = 1 << 20


class Damaged(sqlite3.DatabaseError):
    """A file that SQLite can open, but that is not whole."""


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".charforge-", dir=folder) as scratch:
        file = Path(scratch) / "unfinished.sqlite3"
        file.touch(mode=0o600)
        yield file


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """The file as a second database, for the ORM and for migrations."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    database = ConnectionHandler({"default": config})["default"].copy(alias=str(file))
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def copy_pages(source: Path, target: Path) -> None:
    """Through SQLite, which reads a source's -wal file too, and writes all or nothing."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as reader,
        closing(sqlite3.connect(target)) as writer,
    ):
        reader.backup(writer)


def check_structure(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Damaged("its pages do not fit together")
        if database.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged("some of its rows are missing")


def check_tables(file: Path, tables: Iterable[str]) -> None:
    with closing(sqlite3.connect(file)) as database:
        for table in tables:
            if database.execute(f"PRAGMA integrity_check({table})").fetchone() != ("ok",):
                raise Damaged(f"the pages of {table} do not fit together")


def seal(file: Path) -> None:
    with file.open("r+b") as stream:
        stream.write(_seal_of(stream, file.stat().st_size))
        stream.flush()
        os.fsync(stream.fileno())


def check_seal(file: Path) -> None:
    """A plain copy of a data folder's database has none, and passes."""
    length = max(file.stat().st_size - _SEAL_BYTES, 0)
    with file.open("rb") as stream:
        expected = _seal_of(stream, length)
        found = stream.read()
    if found.startswith(_SEAL_MARK) and found != expected:
        raise Damaged("it has changed since it was written")


def _seal_of(stream: BinaryIO, length: int) -> bytes:
    digest = hashlib.sha256()
    for start in range(0, length, _CHUNK_BYTES):
        digest.update(stream.read(min(_CHUNK_BYTES, length - start)))
    return _SEAL_MARK + digest.hexdigest().encode()
