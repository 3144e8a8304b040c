from typing import Any

from charforge.backups.upgrades import migrate
from charforge.campaigns.queries.ways_in import invites_of
from charforge.campaigns.services import credentials
from charforge.core.links import printed_link
from charforge.management.base import CharforgeCommand
from charforge.management.demo.playing import play_demo


class Command(CharforgeCommand):
    help = "Makes a campaign that is some adventures in, and prints its links."

    def handle(self, **_: Any) -> None:
        migrate()
        gm = play_demo()
        self.stdout.write(
            f"Made the campaign {gm.campaign.name} ({gm.campaign.public_id}).\n"
            f"GM link:     {printed_link('claim', credentials.issue_key(gm))}\n"
            f"Invite link: {printed_link('join', invites_of(gm)[0].code)}\n"
            "The links work while `serve` is running."
        )
