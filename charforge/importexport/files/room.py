"""The space on the disk that imports leave for play."""

import shutil
from pathlib import Path

from django.db import connection

from charforge.core.errors import Unavailable
from charforge.core.locks import is_sqlite
from rolls.i18n import _

RESERVED_BYTES = 500_000_000
# With its indexes, a file of nothing but changes takes this many times its size.
_GROWTH = 4


def disk_too_full() -> Unavailable:
    return Unavailable(_("The server's disk is too full for this file. Tell whoever runs it."))


def require_disk_for(size: int) -> None:
    """PostgreSQL does not tell how full its disk is."""
    if is_sqlite():
        free = shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free
        if free < RESERVED_BYTES + _GROWTH * size:
            raise disk_too_full()
