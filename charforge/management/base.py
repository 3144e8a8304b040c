"""What all of charforge's commands share."""

import sqlite3
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from charforge.backups.creation import live_database
from charforge.backups.schema import MigrationState
from charforge.core.db.outages import first_line


class CharforgeCommand(BaseCommand):
    # Django's checks are for developers, and CI runs them.
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand.replace("_", "-"), **kwargs)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"The database cannot be used: {first_line(error)}.") from error
        except OSError as error:
            raise CommandError(f"A file cannot be used: {first_line(error)}.") from error


def require_tables() -> None:
    if not connection.introspection.table_names():
        raise CommandError(
            f"There is no database yet for the data folder {settings.DATA_DIR}. Run `serve` or "
            "`demo` first, or point CHARFORGE_DATA_DIR or DATABASE_URL at the one that you mean."
        )


def require_database() -> None:
    require_tables()
    schema = MigrationState(live_database())
    schema.refuse_if_newer()
    if schema.is_behind():
        raise CommandError("The database is from an older release. Run `serve` to upgrade it.")
