from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from charforge.hosting.restoring import restore
from charforge.management.base import CharforgeCommand


class Command(CharforgeCommand):
    help = "Replaces the whole database with a backup, and keeps a copy of what it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="from SQLite or PostgreSQL")

    def handle(self, *, file: Path, **_: Any) -> None:
        restore(file, self.stdout.write)
