from typing import Any

from django.core.management import CommandError

from charforge.campaigns.services.lifecycle import kept_campaigns
from charforge.characters.models import Character
from charforge.characters.queries import replay
from charforge.management.base import CharforgeCommand, require_database
from rolls.messages import counted


class Command(CharforgeCommand):
    help = "Replays every character's log, and names each one whose sheet differs from it."

    def handle(self, **_: Any) -> None:
        require_database()
        characters = Character.objects.filter(campaign__in=kept_campaigns())
        ids = list(characters.order_by("pk").values_list("pk", flat=True))
        differing = 0
        for character, differences in map(replay.verify, ids):
            if character and differences:
                differing += 1
                self._report(character, differences)
        checked = f"Checked {counted(len(ids), 'character')}"
        if differing:
            raise CommandError(f"{checked}: {differing:,} did not match the log.")
        self.stdout.write(f"{checked}: every sheet matches its log.")

    def _report(self, character: Character, differences: list[str]) -> None:
        self.stdout.write(f"{character.name} ({character.public_id}) in {character.campaign.name}:")
        for difference in differences:
            self.stdout.write(f"  {difference}")
