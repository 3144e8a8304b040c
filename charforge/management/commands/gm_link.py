from typing import Any

from django.core.management import CommandParser

from charforge.campaigns.services import seats
from charforge.core.links import printed_link
from charforge.management.base import CharforgeCommand, require_database
from charforge.management.choosing import choose_campaign, choose_gm


class Command(CharforgeCommand):
    help = "Makes a new personal link for a GM who lost theirs. Their old ones stop working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN", help="its id, or its name if unique")
        parser.add_argument("--gm", help="which GM, by id or name, if the campaign has several")

    def handle(self, *, campaign: str, gm: str | None, **_: Any) -> None:
        require_database()
        chosen = choose_campaign(campaign)
        seat = choose_gm(chosen, gm)
        self.stdout.write(
            f"A new personal link for {seat.name}, GM of {chosen.name}. It replaces all others.\n"
            + printed_link("claim", seats.rescue_gm(seat))
        )
