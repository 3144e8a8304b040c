"""Putting a backup in the database's place, which also moves data between kinds of database."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from charforge.campaigns.models import Campaign
from charforge.hosting import backup_files
from charforge.hosting.backups import back_up, campaigns_in, in_backups_folder, live_database
from charforge.hosting.locks import is_sqlite, no_server_running
from charforge.hosting.schema import Schema
from charforge.hosting.tables import copy_tables
from rolls.wording import counted

Say = Callable[[str], None]

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NEWER_POSTGRESQL = (
    "The database is from a newer release of charforge, so this one cannot keep a copy of it. "
    "Restore into a new, empty database."
)


def restore(file: Path, say: Say) -> None:
    with backup_files.scratch_file(settings.DATA_DIR) as staged:
        campaigns = _stage(file, staged)
        with no_server_running():
            (_replace_sqlite if is_sqlite() else _replace_postgresql)(staged, say)
    say(f"Restored {counted(campaigns, 'campaign')} from {file}.")


def _stage(file: Path, staged: Path) -> int:
    """Check a copy of the backup and bring it up to this release. Returns its campaign count."""
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    try:
        backup_files.copy_pages(file, staged)
        backup_files.check_structure(staged)
        with backup_files.opened(staged) as backup:
            schema = Schema(backup)
            if Campaign._meta.app_label not in dict(schema.applied):
                raise backup_files.Damaged("it has none of charforge's tables")
            schema.refuse_if_newer(
                f"{file} is from a newer release of charforge. Install that release to restore it."
            )
            backup_files.check_seal(file)
            schema.migrate()
            return campaigns_in(backup)
    except (sqlite3.DatabaseError, DatabaseError) as error:
        if not _is_damage(error):
            raise
        raise CommandError(
            f"{file} is damaged, or is no backup: {error}. Nothing was changed."
        ) from error


def _replace_sqlite(staged: Path, say: Say) -> None:
    live = live_database()
    file = Path(live.settings_dict["NAME"])
    try:
        _keep_a_copy(say)
    except (sqlite3.DatabaseError, DatabaseError) as error:
        if not _is_damage(error):
            raise
        live.close()
        say(f"Replacing a damaged database. It is kept as {_set_aside(file)}")
    live.close()
    backup_files.copy_pages(staged, file)


def _replace_postgresql(staged: Path, say: Say) -> None:
    live = live_database()
    schema = Schema(live)
    schema.refuse_if_newer(_NEWER_POSTGRESQL)
    _keep_a_copy(say)
    schema.migrate()
    with backup_files.opened(staged) as backup:
        copy_tables(Schema(backup).models(), backup, live)
    with live.cursor() as cursor:
        # Or queries would be planned for empty tables until autovacuum comes round.
        cursor.execute("ANALYZE")


def _keep_a_copy(say: Say) -> None:
    if campaigns := campaigns_in(live_database()):
        back_up(kept := in_backups_folder(f"before-restore-{_now()}"))
        say(f"Replacing a database of {counted(campaigns, 'campaign')}. A copy of it is in {kept}")


def _set_aside(file: Path) -> Path:
    kept = Path(f"{file}.damaged-{_now()}")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{file}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept


def _is_damage(error: Exception) -> bool:
    """As against a full disk, say, which is no fault of the file."""
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, backup_files.Damaged) or code in _DAMAGE_CODES


def _now() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S-%f}"
