from typing import Any

from django.core.management import CommandParser
from django.db.models import F

from charforge.campaigns.services.lifecycle import kept_campaigns
from charforge.management.base import CharforgeCommand, require_database
from charforge.management.listing import table_of, with_sizes

_ORDERS = {
    "play": F("last_play").desc(nulls_last=True),
    "size": F("entry_count").desc(nulls_last=True),
}


class Command(CharforgeCommand):
    help = "Lists every campaign, with its size and when it was last played."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--by", choices=_ORDERS, default="play", help="the latest or the largest first"
        )

    def handle(self, *, by: str, **_: Any) -> None:
        require_database()
        campaigns = with_sizes(kept_campaigns()).order_by(_ORDERS[by], "-pk")
        self.stdout.write(table_of(campaigns) if campaigns else "There are no campaigns.")
