"""Taking backups, beside a running server or not."""

from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from charforge.backups.files import check_structure, opened, scratch_file, seal
from charforge.backups.schema import MigrationState
from charforge.backups.tables import copy_tables
from charforge.campaigns.models import UNFINISHED, Campaign
from charforge.core.locks import is_sqlite

DAILY_BACKUPS_KEPT = 14


def live_database() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def campaigns_in(database: BaseDatabaseWrapper) -> int:
    if Campaign._meta.db_table not in database.introspection.table_names():
        return 0
    return Campaign.objects.using(database.alias).exclude(**UNFINISHED).count()


def back_up(file: Path) -> None:
    """The database as it stood at one instant. The file appears only once it is whole."""
    with scratch_file(file.parent) as unfinished:
        (_copy_sqlite if is_sqlite() else _copy_postgresql)(unfinished)
        check_structure(unfinished)
        seal(unfinished)
        unfinished.replace(file)


def in_backups_folder(name: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{name}.sqlite3"


def kept_backups() -> list[Path]:
    """Newest first."""
    files = (settings.DATA_DIR / "backups").glob("*.sqlite3")
    return sorted(files, key=lambda file: file.stat().st_mtime, reverse=True)


def keep_daily_backups() -> None:
    """PostgreSQL is left to its own tools, since every machine would take a copy."""
    if not (is_sqlite() and campaigns_in(live_database())):
        return
    todays = in_backups_folder(f"daily-{timezone.now():%Y-%m-%d}")
    if not todays.exists():
        back_up(todays)
    for old in sorted(todays.parent.glob("daily-????-??-??.sqlite3"))[:-DAILY_BACKUPS_KEPT]:
        old.unlink(missing_ok=True)


def _copy_sqlite(file: Path) -> None:
    with live_database().cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(file)])


def _copy_postgresql(file: Path) -> None:
    live = live_database()
    schema = MigrationState(live)
    schema.refuse_if_newer()
    with opened(file) as copy:
        MigrationState(copy).migrate(to_match=schema)
        with transaction.atomic(), live.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # The other database's checks can keep this one waiting for long.
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            copy_tables(schema.models(), live, copy)
