"""Builds a pool such as `4d6r1kh3` from its tokens, refusing what cannot be rolled."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from lark import Token

from rolls.i18n import _, ngettext
from rolls.notation.errors import NotationError
from rolls.notation.limits import MAX_DICE, MAX_SIDES
from rolls.notation.tree import DiceTerm, Selection


class Modifier(NamedTuple):
    mark: Token
    amount: Token | None


def build_pool(
    count: Token | None, d: Token, sides: Token, modifiers: Iterable[Modifier]
) -> DiceTerm:
    pool = DiceTerm(_count(count), _sides(sides), position=(count or d).start_pos or 0)
    for modifier in modifiers:
        pool = _MODIFIERS[modifier.mark.type](pool, modifier)
    return pool


def _count(token: Token | None) -> int:
    if token is None:
        return 1
    if not 1 <= int(token) <= MAX_DICE:
        raise _refusal(
            token,
            ngettext("a roll takes 1 to {count} die", "a roll takes 1 to {count} dice", MAX_DICE),
        )
    return int(token)


def _sides(token: Token) -> int:
    sides = 100 if token.type == "PERCENT" else int(token)
    if not 1 <= sides <= MAX_SIDES:
        raise _refusal(
            token,
            ngettext("a die has 1 to {count:,} side", "a die has 1 to {count:,} sides", MAX_SIDES),
        )
    return sides


def _with_reroll(pool: DiceTerm, modifier: Modifier) -> DiceTerm:
    token = modifier.amount or modifier.mark
    if not 1 <= int(token) <= pool.sides:
        raise _refusal(token, _("a d{sides} has no such face to reroll", sides=pool.sides))
    return replace(pool, rerolls=pool.rerolls | {int(token)})


def _with_explosion(pool: DiceTerm, modifier: Modifier) -> DiceTerm:
    if pool.explodes:
        raise _refusal(modifier.mark, _("these dice already explode"))
    return replace(pool, explodes=True)


def _with_selection(pool: DiceTerm, modifier: Modifier) -> DiceTerm:
    if pool.selection:
        raise _refusal(modifier.mark, _("dice can be kept or dropped only once"))
    selection = Selection(modifier.mark.lower(), int(modifier.amount or 1))
    selected = replace(pool, selection=selection)
    place = modifier.amount or modifier.mark
    if selected.kept < 1:
        raise _refusal(place, _("at least one die must be kept"))
    if selected.kept > pool.count:
        raise _refusal(
            place,
            ngettext(
                "that keeps more dice than the {count} rolled",
                "that keeps more dice than the {count} rolled",
                pool.count,
            ),
        )
    return selected


def _refusal(token: Token, reason: str) -> NotationError:
    return NotationError(reason, token.start_pos or 0, token)


_MODIFIERS = {"REROLL": _with_reroll, "EXPLODE": _with_explosion, "SELECT": _with_selection}
