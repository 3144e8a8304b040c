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
from rolls.i18n import _
from rolls.mechanics import damage
from rolls.notation import NotationError, parse
from rolls.outcome import Outcome
from rolls.phrases import (
    Phrase,
)

_SEVERAL = Phrase("gear.several", "{number:,} × {name}")
_WEAPON = Phrase("gear.weapon", "{item} ({dice} damage)")
_GAINED = Phrase("gear.gained", "Gained {item}")
_GAVE_UP = Phrase("gear.gave_up", "Gave up {item}")
_GAINED_MORE = Phrase("gear.gained_more", "Gained {item}, and now has {quantity:,}")
_GAVE_UP_SOME = Phrase("gear.gave_up_some", "Gave up {item}, and now has {quantity:,}")

MOST_ITEMS = 200


def add_item(seat: Seat, character_id: str, params: inputs.AddItemInput) -> str:
    with character_action(seat, character_id, even_out_of_play=True) as ctx:
        if carried(ctx.character).count() >= MOST_ITEMS:
            raise Refused(
                _("A character carries {most} different things at most.", most=MOST_ITEMS)
            )
        item = Item(character=ctx.character, name=params.name, quantity=0)
        item.damage = params.damage and _damage_dice(params.damage)
        return ctx.record(Kind.GEAR, restock(item, params.quantity))


def change_item(seat: Seat, character_id: str, item_id: str, params: inputs.ChangeItemInput) -> str:
    with character_action(seat, character_id, even_out_of_play=True) as ctx:
        if not params.by:
            raise BadInput(_("The amount cannot be 0."), "by")
        item = _carried_item(ctx, item_id)
        if params.leave and item.quantity + params.by < params.leave:
            raise Refused(
                _(
                    "{name}: only {quantity:,} left, so nothing was taken.",
                    name=item.name,
                    quantity=item.quantity,
                )
            )
        return ctx.record(Kind.GEAR, restock(item, params.by))


def roll_damage(seat: Seat, character_id: str, item_id: str, params: inputs.DamageInput) -> str:
    with character_action(seat, character_id, secret=params.secret) as ctx:
        item = _carried_item(ctx, item_id)
        if not item.damage:
            raise Refused(_("{name} has no damage dice.", name=item.name))
        if params.difficulty != "normal":
            raise BadInput(_("Damage has no difficulty. Give it a modifier instead."), "difficulty")
        outcome = rolled(
            ctx.seat.campaign,
            params,
            lambda dice: damage.roll_damage(dice, item.name, item.damage, params.modifier),
        )
        return ctx.record(Kind.ROLL, outcome, secret=params.secret)


def restock(item: Item, by: int) -> Outcome:
    if item.quantity + by < 0:
        raise Refused(
            _(
                "{name}: there are only {quantity:,}, not {wanted:,}.",
                name=item.name,
                quantity=item.quantity,
                wanted=-by,
            )
        )
    if item.quantity + by > MOST_OF_ONE:
        raise Refused(
            _("{name}: a character carries {most:,} at most.", name=item.name, most=MOST_OF_ONE)
        )
    item.quantity += by
    item.save()
    what = item.name if abs(by) == 1 else _SEVERAL(number=abs(by), name=item.name)
    if item.damage:
        what = _WEAPON(item=what, dice=item.damage)
    if item.quantity in (0, by):
        summary = (_GAINED if by > 0 else _GAVE_UP)(item=what)
    else:
        summary = (_GAINED_MORE if by > 0 else _GAVE_UP_SOME)(item=what, quantity=item.quantity)
    return Outcome(summary, detail={"item": item.public_id, "by": by})


def _carried_item(ctx: ActionContext, item_id: str) -> Item:
    item = carried(ctx.character).filter(public_id=item_id).first()
    if item is None:
        raise NotFound(_("{name} no longer carries that.", name=ctx.character.name))
    return item


def _damage_dice(text: str) -> str:
    try:
        expression = parse(text)
        expression.require_names(())
    except NotationError as error:
        raise BadInput(_("Damage: {detail}", detail=error.detail), "damage") from None
    return expression.text
