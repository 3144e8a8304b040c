"""What a character carries. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.characters import inputs
from charforge.characters.inputs import MOST_OF_ONE
from charforge.characters.kinds import Kind
from charforge.characters.models import Item
from charforge.characters.queries.sheets import carried
from charforge.characters.services.context import ActionContext, character_action, rolled
from charforge.core.errors import NotFound
from rolls.errors import BadInput, Refused
from rolls.mechanics import damage
from rolls.notation import NotationError, parse
from rolls.outcome import Outcome

MOST_ITEMS = 200


def add_item(seat: Seat, character_id: str, params: inputs.AddItemInput) -> str:
    with character_action(seat, character_id, even_out_of_play=True) as ctx:
        if carried(ctx.character).count() >= MOST_ITEMS:
            raise Refused(f"A character carries {MOST_ITEMS} different things at most.")
        item = Item(character=ctx.character, name=params.name, quantity=0)
        item.damage = params.damage and _damage_dice(params.damage)
        return ctx.record(Kind.GEAR, restock(item, params.quantity))


def change_item(seat: Seat, character_id: str, item_id: str, params: inputs.ChangeItemInput) -> str:
    with character_action(seat, character_id, even_out_of_play=True) as ctx:
        if not params.by:
            raise BadInput("The amount cannot be 0.", "by")
        item = _carried_item(ctx, item_id)
        if params.leave and item.quantity + params.by < params.leave:
            raise Refused(f"{item.name}: only {item.quantity:,} left, so nothing was taken.")
        return ctx.record(Kind.GEAR, restock(item, params.by))


def roll_damage(seat: Seat, character_id: str, item_id: str, params: inputs.DamageInput) -> str:
    with character_action(seat, character_id, secret=params.secret) as ctx:
        item = _carried_item(ctx, item_id)
        if not item.damage:
            raise Refused(f"{item.name} has no damage dice.")
        if params.difficulty != "normal":
            raise BadInput("Damage has no difficulty. Give it a modifier instead.", "difficulty")
        outcome = rolled(
            ctx.seat.campaign,
            params,
            lambda dice: damage.roll_damage(dice, item.name, item.damage, params.modifier),
        )
        return ctx.record(Kind.ROLL, outcome, secret=params.secret)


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


def _carried_item(ctx: ActionContext, item_id: str) -> Item:
    item = carried(ctx.character).filter(public_id=item_id).first()
    if item is None:
        raise NotFound(f"{ctx.character.name} no longer carries that.")
    return item


def _damage_dice(text: str) -> str:
    try:
        expression = parse(text)
        expression.require_names(())
    except NotationError as error:
        raise BadInput(f"Damage: {error.detail}", "damage") from None
    return expression.text
