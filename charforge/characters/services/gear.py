"""What a character carries. Each action returns the id of its log entry."""

from charforge.campaigns.models import Seat
from charforge.characters import inputs
from charforge.characters.inputs import MOST_OF_ONE
from charforge.characters.kinds import Kind
from charforge.characters.models import Item
from charforge.characters.queries.sheets import carried
from charforge.characters.services.context import ActionContext, character_action
from charforge.characters.services.storage import copy_of
from charforge.core.errors import NotFound
from rolls.errors import BadInput, Refused
from rolls.i18n import _
from rolls.mechanics import damage
from rolls.mechanics.values import slots_of
from rolls.notation import NotationError, parse
from rolls.outcome import Outcome
from rolls.phrases import (
    Phrase,
)
from rolls.ruleset import Ruleset
from rolls.text import is_same_name

_SEVERAL = Phrase("gear.several", "{number:,} × {name}")
_WEAPON = Phrase("gear.weapon", "{item} ({dice} damage)")
_USED = Phrase("gear.used", "Used {item}: {left:d} of {uses:d} left")
_RESTORED = Phrase("gear.restored", "Restored {item} to {left:d} of {uses:d}")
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
        name = params.name
        known = next(
            (x for x in ctx.rules.items if is_same_name(x.name, name) or x.key == name), None
        )
        item = Item(character=ctx.character, name=params.name, quantity=0)
        if known:
            item = copy_of(known, ctx.character)
        item.damage = _damage_dice(ctx.rules, params.damage) if params.damage else item.damage
        if ctx.rules.slots and not known:
            item.slots = 1
        _require_room(ctx, item, params.quantity)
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
        _require_room(ctx, item, params.by)
        outcome = restock(item, params.by)
        if params.by < 0 and item.quantity and item.used:
            # The one in hand goes first, and the next is fresh.
            outcome.detail["used"] = wear(item, -item.used).detail["used"]
        return ctx.record(Kind.GEAR, outcome)


def use_item(seat: Seat, character_id: str, item_id: str, params: inputs.UseItemInput) -> str:
    with character_action(seat, character_id) as ctx:
        return ctx.record(Kind.GEAR, wear(_carried_item(ctx, item_id), params.by))


def wear(item: Item, by: int) -> Outcome:
    if not by or not 0 <= item.used + by <= item.uses:
        raise Refused(
            _(
                "{name} has {left} of {uses} uses left.",
                name=item.name,
                left=item.uses - item.used,
                uses=item.uses,
            )
        )
    item.used += by
    item.save(update_fields=["used"])
    summary = (_USED if by > 0 else _RESTORED)(
        item=item.name, left=item.uses - item.used, uses=item.uses
    )
    return Outcome(summary, detail={"item": item.public_id, "by": 0, "used": by})


def _require_room(ctx: ActionContext, item: Item, more: int) -> None:
    if ctx.rules.slots and item.slots and more > 0:
        held = carried(ctx.character).values_list("slots", "quantity")
        filled, slots = slots_of(ctx.rules, ctx.sheet, sum(each * count for each, count in held))
        if filled + item.slots * more > slots:
            raise Refused(
                _(
                    "There is no room: {filled:,} of {slots:,} slots are full.",
                    filled=filled,
                    slots=slots,
                )
            )


def roll_damage(seat: Seat, character_id: str, item_id: str, params: inputs.DamageInput) -> str:
    with character_action(seat, character_id, secret=params.secret) as ctx:
        item = _carried_item(ctx, item_id)
        if params.advantage:
            raise BadInput(_("Damage has no advantage. Give it a modifier instead."), "advantage")
        if not item.damage:
            raise Refused(_("{name} has no damage dice.", name=item.name))
        if params.difficulty != "normal":
            raise BadInput(_("Damage has no difficulty. Give it a modifier instead."), "difficulty")
        outcome = ctx.apply(
            params, damage.roll_damage, item.name, item.damage, params.modifier, params.instead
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


def _damage_dice(rules: Ruleset, text: str) -> str:
    try:
        expression = parse(text)
        expression.require_names(rules.names if expression.names <= rules.names.keys() else ())
    except NotationError as error:
        raise BadInput(_("Damage: {detail}", detail=error.detail), "damage") from None
    return expression.text
