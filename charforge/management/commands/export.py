from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from charforge.importexport.campaign_files import campaign_file
from charforge.management.base import CharforgeCommand, require_database
from charforge.management.choosing import choose_campaign


class Command(CharforgeCommand):
    help = "Writes a whole campaign to a JSON file, as its GM would download it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="its id, or its name if unique")
        parser.add_argument("file", metavar="FILE", type=Path, help="must not exist yet")

    def handle(self, *, campaign: str, file: Path, **_: Any) -> None:
        require_database()
        chosen = choose_campaign(campaign)
        pieces = campaign_file(chosen).response()
        try:
            with file.open("xb") as new:
                new.writelines(pieces)
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {chosen.name} to {file}.")
