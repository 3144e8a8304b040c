"""Temporary files for bodies and answers on their way, within one allowance for the worker."""

import shutil
from contextlib import suppress
from tempfile import SpooledTemporaryFile, gettempdir
from threading import Lock
from typing import ClassVar

# Two of the largest imports at once.
MOST_BYTES = 640_000_000


class NoRoom(Exception):
    pass


class Spool:
    """It grows only while it is smaller than the room left, so large ones never shut out small."""

    _total: ClassVar[int] = 0
    _counting = Lock()

    def __init__(self, in_memory: int) -> None:
        self.file = SpooledTemporaryFile(in_memory)  # noqa: SIM115
        self.size = 0
        self._in_memory = in_memory

    def write(self, data: bytes) -> None:
        self._resize(self.size + len(data))
        try:
            if self.size > self._in_memory:
                if self.size > min(MOST_BYTES - Spool._total, shutil.disk_usage(gettempdir()).free):
                    raise NoRoom
                # First, or all of a large piece would be copied in memory.
                self.file.rollover()
            self.file.write(data)
            self.file.flush()
        except OSError as error:
            raise NoRoom from error

    def close(self) -> None:
        self._resize(0)
        # After a failed write, closing fails in the same way.
        with suppress(OSError):
            self.file.close()

    def _resize(self, size: int) -> None:
        with self._counting:
            Spool._total += size - self.size
            self.size = size
