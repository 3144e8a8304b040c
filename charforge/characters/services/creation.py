"""Rolling characters. The dice are stored before anyone sees them."""

from collections.abc import Sequence

from django.db import transaction

from charforge.campaigns.inputs import NewCampaign
from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services.allowances import use_roll
from charforge.campaigns.services.lifecycle import create_campaign
from charforge.campaigns.transactions import writing
from charforge.characters.inputs import NewCharacter, NewHiddenCharacters
from charforge.characters.kinds import Kind
from charforge.characters.models import Character
from charforge.characters.services.context import SERVER_DICE, table_dice
from charforge.characters.services.log import Posting, post_alone
from charforge.characters.services.storage import insert_characters
from rolls.mechanics.generation import generate
from rolls.mechanics.names import random_name
from rolls.outcome import Outcome


def roll_character(seat: Seat, order: NewCharacter) -> str:
    # Rolling is a third of the work, so it is done unseen before waiting for the write lock.
    rules = rules_of(seat.campaign)
    early = generate(rules, SERVER_DICE) if order.dice is None else None
    with writing(seat) as current:
        table = table_dice(current.campaign, order)
        use_roll(current)
        now = rules_of(current.campaign)
        outcome = early if early and now is rules else generate(now, SERVER_DICE, table)
        if table:
            table.require_all_used()
        character = _named(current, order.name, real_dice=table is not None)
        return store_new(current, [(character, outcome)])[0]


def roll_hidden_characters(seat: Seat, order: NewHiddenCharacters) -> str:
    """Returns their ids, separated by spaces."""
    with writing(seat, gm_to="roll hidden characters") as gm:
        numbered = order.name and order.count > 1
        names = [f"{order.name} {n + 1}" if numbered else order.name for n in range(order.count)]
        rules = rules_of(gm.campaign)
        made = [(_named(gm, name, hidden=True), generate(rules, SERVER_DICE)) for name in names]
        return " ".join(store_new(gm, made))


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


def _named(seat: Seat, name: str, **marks: bool) -> Character:
    return Character(campaign=seat.campaign, seat=seat, name=name or random_name(), **marks)
