from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from charforge.backups.restoring import restore
from charforge.management.base import CharforgeCommand


class Command(CharforgeCommand):
    help = "Replaces the whole database with a backup, and keeps a copy of what it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="from SQLite or PostgreSQL")
        parser.add_argument(
            "--old-access",
            action="store_true",
            help="also take back every removal, role, link and invite since the backup",
        )

    def handle(self, *, file: Path, old_access: bool, **_: Any) -> None:
        restore(file, self.stdout.write, old_access=old_access)
