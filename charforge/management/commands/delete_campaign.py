import sys
from typing import Any

from django.core.management import CommandError, CommandParser

from charforge.campaigns.services import lifecycle
from charforge.management.base import CharforgeCommand, require_database
from charforge.management.listing import as_text, table_of, with_sizes

_FOR_NOW = f"Everyone loses access. Its GMs can bring it back for {lifecycle.GRACE.days} days."
_FOR_GOOD = "Nobody can bring it back. Backups that were taken earlier still hold it."


class Command(CharforgeCommand):
    help = "Shows a campaign, asks for its name, and deletes it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign_id", metavar="ID", help="as `campaigns` lists it")
        parser.add_argument(
            "--for-good", action="store_true", help="purge it now, so that no GM can restore it"
        )

    def handle(self, *, campaign_id: str, for_good: bool, **_: Any) -> None:
        require_database()
        found = with_sizes(lifecycle.kept_campaigns()).filter(public_id=campaign_id).first()
        if found is None:
            raise CommandError(f"No campaign has the id “{campaign_id}”. `campaigns` lists them.")
        if found.deleted_at and not for_good:
            raise CommandError("It is deleted already. To purge it now, add --for-good.")
        self.stdout.write(f"{table_of([found])}\n\n{_FOR_GOOD if for_good else _FOR_NOW}")
        # Not an argument: a stranger chose the name, and a shell might run what is in it.
        self.stdout.write("To delete it, type its name: ", ending="")
        self.stdout.flush()
        typed, name = as_text(sys.stdin.readline().strip()), as_text(found.name)
        if typed.casefold() != name.casefold():
            raise CommandError("That is not its name, so nothing was deleted.")
        lifecycle.delete_as_host(found.pk, for_good=for_good)
        self.stdout.write(f"{'Purged' if for_good else 'Deleted'} {name}.")
