"""Rolling characters. The dice are stored before anyone sees them."""

from collections.abc import Sequence

from django.db import transaction

from charforge.campaigns.access import writing
from charforge.campaigns.allowances import use_roll
from charforge.campaigns.lifecycle import create_campaign
from charforge.campaigns.models import Seat
from charforge.campaigns.orders import NewCampaign
from charforge.campaigns.rulebook import rules_of
from charforge.characters.kinds import Kind
from charforge.characters.ledger import Posting, post_alone
from charforge.characters.models import Character
from charforge.characters.orders import NewCharacter, NewHiddenCharacters
from charforge.characters.storage import insert_characters
from charforge.characters.turns import SERVER_DICE, table_dice
from rolls.dice import TableDice
from rolls.generation import generate
from rolls.names import random_name
from rolls.outcome import Outcome


def roll_character(seat: Seat, order: NewCharacter) -> str:
    with writing(seat) as current:
        table = table_dice(current.campaign, order)
        use_roll(current)
        return _roll(current, [order.name], table)[0]


def roll_hidden_characters(seat: Seat, order: NewHiddenCharacters) -> str:
    """Returns their ids, separated by spaces."""
    with writing(seat, gm_to="roll hidden characters") as gm:
        numbered = order.name and order.count > 1
        names = [f"{order.name} {n + 1}" if numbered else order.name for n in range(order.count)]
        return " ".join(_roll(gm, names, None, hidden=True))


@transaction.atomic
def roll_solo(seat: Seat | None) -> str:
    """Roll a character in the visitor's solo campaign, which is made if they have none."""
    seat = seat or create_campaign(NewCampaign(name="My characters", gm_name="Me"), solo=True)
    return roll_character(seat, NewCharacter())


def store_new(seat: Seat, made: Sequence[tuple[Character, Outcome]]) -> list[str]:
    """Call inside `writing`. Each creation entry holds its character's starting sheet."""
    rules = rules_of(seat.campaign)
    for _, outcome in made:
        outcome.detail["sheet"] = [
            [field, rules.field_name(field), value] for field, value in outcome.after.items()
        ]
    insert_characters([(character, outcome.after) for character, outcome in made])
    post_alone(seat, [Posting(Kind.CREATION, outcome, character) for character, outcome in made])
    return [character.public_id for character, _ in made]


def _roll(
    seat: Seat, names: Sequence[str], table: TableDice | None, hidden: bool = False
) -> list[str]:
    rules = rules_of(seat.campaign)
    made = []
    for name in names:
        character = Character(
            campaign=seat.campaign,
            seat=seat,
            name=name or random_name(),
            hidden=hidden,
            real_dice=table is not None,
        )
        made.append((character, generate(rules, SERVER_DICE, table)))
    if table:
        table.require_all_used()
    return store_new(seat, made)
