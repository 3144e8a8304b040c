"""What all of charforge's commands share."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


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
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}.") from error


def migrate() -> None:
    if _is_behind():
        call_command("migrate", interactive=False, verbosity=0)


def require_database() -> None:
    if not connection.introspection.table_names():
        raise CommandError(
            f"There is no database yet for the data folder {settings.DATA_DIR}. "
            "Run `serve` or `demo` first, or set CHARFORGE_DATA_DIR to the folder that has it."
        )
    if _is_behind():
        raise CommandError("The database is from an older release. Run `serve` to upgrade it.")


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
