from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from charforge.backups.creation import back_up
from charforge.management.base import CharforgeCommand, require_tables


class Command(CharforgeCommand):
    help = "Writes a consistent copy of the whole database to a new file. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="where to write it")

    def handle(self, *, file: Path, **_: Any) -> None:
        # An empty one is what mktemp makes.
        if file.exists() and (not file.is_file() or file.stat().st_size):
            raise CommandError(f"{file} exists already. Give the backup a new name.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        require_tables()
        back_up(file)
        self.stdout.write(f"Wrote a backup of {file.stat().st_size:,} bytes to {file}")
