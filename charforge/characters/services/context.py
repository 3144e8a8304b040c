"""The door for actions on one character: permission, sheet, dice and log, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from charforge.campaigns.models import Campaign, Seat
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.transactions import writing
from charforge.characters.inputs import Rolling
from charforge.characters.kinds import Kind
from charforge.characters.models import Character
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.visibility import find_character, require_control
from charforge.characters.services.log import Posting, post_alone
from charforge.core.errors import Forbidden
from rolls.dice import Dice, ServerDice, TableDice
from rolls.errors import Refused
from rolls.fields import Sheet
from rolls.mechanics.first_choices import next_choice
from rolls.outcome import Outcome
from rolls.ruleset import Ruleset

SERVER_DICE = ServerDice()
_UNTIL = {
    "arrange": "the scores are arranged",
    "points": "the skill points are spent, or the rest are given up",
}


def table_dice(campaign: Campaign, order: Rolling) -> TableDice | None:
    if order.dice is None:
        return None
    if not campaign.table_dice:
        raise Forbidden("This campaign does not allow real dice: the server rolls them all.")
    return TableDice(order.dice)


def rolled(campaign: Campaign, order: Rolling, rule: Callable[[Dice], Outcome]) -> Outcome:
    table = table_dice(campaign, order)
    outcome = rule(table or SERVER_DICE)
    if table:
        table.require_all_used()
    return outcome


@dataclass
class Turn:
    seat: Seat
    character: Character
    rules: Ruleset
    sheet: Sheet

    @classmethod
    def of(cls, seat: Seat, character: Character) -> "Turn":
        return cls(seat, character, rules_of(seat.campaign), load_sheet(character))

    def roll(self, order: Rolling, rule: Callable[..., Outcome], *args: Any) -> Outcome:
        """Run `rule(rules, sheet, dice, *args)` on the dice that the order calls for."""
        self._require_ready()
        return rolled(
            self.seat.campaign, order, lambda dice: rule(self.rules, self.sheet, dice, *args)
        )

    def posting(self, kind: Kind, outcome: Outcome, **marks: Any) -> Posting:
        return Posting(kind, outcome, self.character, self.sheet, **marks)

    def record(self, kind: Kind, outcome: Outcome, **marks: Any) -> str:
        """Store the outcome as the action's one entry, and return that entry's id."""
        return post_alone(self.seat, [self.posting(kind, outcome, **marks)])[0].public_id

    def _require_ready(self) -> None:
        """Or a player could wait to see the check, then put points on it. A GM needs no guard."""
        choice = next_choice(self.sheet)
        if choice and not self.character.hidden:
            raise Refused(f"{self.character.name} cannot roll until {_UNTIL[choice]}.")

    def require_in_play(self) -> None:
        if self.character.status != Character.Status.ACTIVE:
            raise Refused(f"{self.character.name} is {self.character.status}, and out of play.")


@contextmanager
def acting(
    seat: Seat, character_id: str, *, secret: bool = False, even_out_of_play: bool = False
) -> Iterator[Turn]:
    with writing(seat) as current:
        character = find_character(current, character_id)
        require_control(current, character)
        if secret:
            require_gm(current, "roll in secret")
        turn = Turn.of(current, character)
        if not even_out_of_play:
            turn.require_in_play()
        yield turn
