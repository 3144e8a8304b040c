"""What a character carries. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.characters import inputs
from charforge.characters.inputs import MOST_OF_ONE
from charforge.characters.kinds import Kind
from charforge.characters.models import Item
from charforge.characters.queries.sheets import carried
from charforge.characters.services.context import Turn, acting, rolled
from charforge.core.errors import NotFound
from rolls.errors import BadInput, Refused
from rolls.mechanics import damage
from rolls.notation import NotationError, parse
from rolls.outcome import Outcome

MOST_ITEMS = 200


def add_item(seat: Seat, character_id: str, order: inputs.AddItem) -> str:
    with acting(seat, character_id, even_out_of_play=True) as turn:
        if carried(turn.character).count() >= MOST_ITEMS:
            raise Refused(f"A character carries {MOST_ITEMS} different things at most.")
        item = Item(character=turn.character, name=order.name, quantity=0)
        item.damage = order.damage and _damage_dice(order.damage)
        return turn.record(Kind.GEAR, restock(item, order.quantity))


def change_item(seat: Seat, character_id: str, item_id: str, order: inputs.ChangeItem) -> str:
    with acting(seat, character_id, even_out_of_play=True) as turn:
        if not order.by:
            raise BadInput("The amount cannot be 0.", "by")
        item = _carried_item(turn, item_id)
        if order.leave and item.quantity + order.by < order.leave:
            raise Refused(f"{item.name}: only {item.quantity:,} left, so nothing was taken.")
        return turn.record(Kind.GEAR, restock(item, order.by))


def roll_damage(seat: Seat, character_id: str, item_id: str, order: inputs.Damage) -> str:
    with acting(seat, character_id, secret=order.secret) as turn:
        item = _carried_item(turn, item_id)
        if not item.damage:
            raise Refused(f"{item.name} has no damage dice.")
        if order.difficulty != "normal":
            raise BadInput("Damage has no difficulty. Give it a modifier instead.", "difficulty")
        outcome = rolled(
            turn.seat.campaign,
            order,
            lambda dice: damage.roll_damage(dice, item.name, item.damage, order.modifier),
        )
        return turn.record(Kind.ROLL, outcome, secret=order.secret)


def restock(item: Item, by: int) -> Outcome:
    if item.quantity + by < 0:
        raise Refused(f"{item.name}: there are only {item.quantity:,}, not {-by:,}.")
    if item.quantity + by > MOST_OF_ONE:
        raise Refused(f"{item.name}: a character carries {MOST_OF_ONE:,} at most.")
    item.quantity += by
    item.save()
    what = item.name if abs(by) == 1 else f"{abs(by):,} × {item.name}"
    summary = f"Gained {what}" if by > 0 else f"Gave up {what}"
    if item.damage:
        summary += f" ({item.damage} damage)"
    if item.quantity not in (0, by):
        summary += f", and now has {item.quantity:,}"
    return Outcome(summary, detail={"item": item.public_id, "by": by})


def _carried_item(turn: Turn, item_id: str) -> Item:
    item = carried(turn.character).filter(public_id=item_id).first()
    if item is None:
        raise NotFound(f"{turn.character.name} no longer carries that.")
    return item


def _damage_dice(text: str) -> str:
    try:
        expression = parse(text)
        expression.require_names(())
    except NotationError as error:
        raise BadInput(f"Damage: {error.detail}", "damage") from None
    return expression.text
