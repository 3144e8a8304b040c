"""Putting a backup in the database's place, which also moves data between kinds of database."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from charforge.backups import admissions, files
from charforge.backups.creation import (
    back_up,
    campaigns_in,
    in_backups_folder,
    kept_backups,
    live_database,
)
from charforge.backups.schema import MigrationState
from charforge.backups.tables import copy_tables
from charforge.campaigns.models import UNFINISHED, Campaign
from charforge.core.locks import is_sqlite, no_server_running
from rolls.messages import counted

Say = Callable[[str], None]

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NEWER_POSTGRESQL = (
    "The database is from a newer release of charforge, so this one cannot keep a copy of it. "
    "Restore into a new, empty database."
)


def restore(file: Path, say: Say, *, old_access: bool = False) -> None:
    with files.scratch_file(settings.DATA_DIR) as staged:
        campaigns = _stage(file, staged)
        with no_server_running():
            replaced, is_damaged = _keep_a_copy(say)
            report = [] if old_access else _keep_access(staged, campaigns, replaced)
            if is_damaged:
                say(f"Replacing a damaged database. It is kept as {_set_aside(_live_file())}")
            (_replace_sqlite if is_sqlite() else _replace_postgresql)(staged)
    for line in (f"Restored {counted(len(campaigns), 'campaign')} from {file}.", *report):
        say(line)


def _stage(file: Path, staged: Path) -> set[str]:
    """Check a copy of the backup and bring it up to this release. Returns its campaigns' ids."""
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    try:
        files.copy_pages(file, staged)
        files.check_structure(staged)
        with files.opened(staged) as backup:
            schema = MigrationState(backup)
            if Campaign._meta.app_label not in dict(schema.applied):
                raise files.Damaged("it has none of charforge's tables")
            schema.refuse_if_newer(
                f"{file} is from a newer release of charforge. Install that release to restore it."
            )
            files.check_seal(file)
            schema.migrate()
            whole = Campaign.objects.using(backup.alias).exclude(**UNFINISHED)
            return set(whole.values_list("public_id", flat=True))
    except (sqlite3.DatabaseError, DatabaseError) as error:
        if not _is_damage(error):
            raise
        raise CommandError(
            f"{file} is damaged, or is no backup: {error}. Nothing was changed."
        ) from error


def _keep_a_copy(say: Say) -> tuple[Path | None, bool]:
    """A file with the database that is being replaced, unless it is empty, and if it is damaged."""
    live = live_database()
    if not is_sqlite():
        MigrationState(live).refuse_if_newer(_NEWER_POSTGRESQL)
    try:
        if not (campaigns := campaigns_in(live)):
            return None, False
        back_up(kept := in_backups_folder(f"before-restore-{_now()}"))
    except (sqlite3.DatabaseError, DatabaseError) as error:
        if not (is_sqlite() and _is_damage(error)):
            raise
        live.close()
        return _live_file(), True
    say(f"Replacing a database of {counted(campaigns, 'campaign')}. A copy of it is in {kept}")
    return kept, False


def _keep_access(staged: Path, campaigns: set[str], replaced: Path | None) -> list[str]:
    """Take each campaign's ways in from its latest readable copy. Returns what to tell the host."""
    current = _carry_from(replaced, campaigns, staged) if replaced else set()
    unsettled = campaigns - current
    for file in kept_backups():
        if unsettled and file != replaced:
            unsettled -= _carry_from(file, unsettled, staged)
    report = []
    if current:
        report.append(
            f"In {counted(len(current), 'campaign')}, seats, links and invites stay as they were "
            "before this restore."
        )
    if others := len(campaigns - current):
        report.append(
            f"The replaced database had no readable record of {counted(others, 'campaign')}. "
            "There, seats and links that were ended after the latest backup work again."
        )
    return report


def _carry_from(file: Path, campaigns: set[str], staged: Path) -> set[str]:
    """Returns the campaigns that the file has. Damage to its logs does not matter here."""
    try:
        with files.scratch_file(settings.DATA_DIR) as copy:
            files.check_seal(file)
            files.copy_pages(file, copy)
            with files.opened(copy) as source, files.opened(staged) as target:
                if not campaigns_in(source):
                    return set()
                MigrationState(source).migrate()
                files.check_tables(copy, (each._meta.db_table for each in admissions.READS))
                return admissions.carry_over(campaigns, source.alias, target.alias)
    except (sqlite3.DatabaseError, DatabaseError) as error:
        if not _is_damage(error):
            raise
        return set()


def _replace_sqlite(staged: Path) -> None:
    live_database().close()
    files.copy_pages(staged, _live_file())


def _replace_postgresql(staged: Path) -> None:
    live = live_database()
    MigrationState(live).migrate()
    with files.opened(staged) as backup:
        copy_tables(MigrationState(backup).models(), backup, live)
    with live.cursor() as cursor:
        # Or queries would be planned for empty tables until autovacuum comes round.
        cursor.execute("ANALYZE")


def _live_file() -> Path:
    return Path(live_database().settings_dict["NAME"])


def _set_aside(file: Path) -> Path:
    kept = Path(f"{file}.damaged-{_now()}")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{file}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept


def _is_damage(error: Exception) -> bool:
    """As against a full disk, say, which is no fault of the file."""
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, files.Damaged) or code in _DAMAGE_CODES


def _now() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S-%f}"
