"""Rolls an expression, recording every face."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from rolls.dice import Dice, TableDice
from rolls.i18n import _
from rolls.notation.errors import NotationError
from rolls.notation.expression import Expression
from rolls.notation.limits import MAX_EXPLOSIONS
from rolls.notation.tree import ARITHMETIC, DiceTerm, Node, Number, Operation, Variable, leaves

NO_VALUES: Mapping[str, int] = MappingProxyType({})


class Die(NamedTuple):
    """One face that was rolled. It is not `kept` if it was dropped or rerolled."""

    sides: int
    face: int
    kept: bool


class Rolled(NamedTuple):
    """`dice` is in the order asked of the source, so replaying its faces repeats the roll."""

    total: int
    dice: tuple[Die, ...]


def roll(expression: Expression, dice: Dice, values: Mapping[str, int] = NO_VALUES) -> Rolled:
    """Left to right. A die's reroll, then its explosions, come straight after it."""
    expression.require_values(values)
    record: list[Die] = []
    total = _total(expression.tree, dice, values, record)
    return Rolled(total, tuple(record))


def evaluate(expression: Expression, values: Mapping[str, int] = NO_VALUES) -> int:
    """The value of a formula that has no dice."""
    if expression.has_dice:
        pool = next(leaf for leaf in leaves(expression.tree) if isinstance(leaf, DiceTerm))
        raise NotationError(_("dice cannot be used in this formula"), pool.position)
    return roll(expression, TableDice(()), values).total


def _total(node: Node, dice: Dice, values: Mapping[str, int], record: list[Die]) -> int:
    if isinstance(node, DiceTerm):
        return _roll_pool(node, dice, record)
    if isinstance(node, Operation):
        left = _total(node.left, dice, values, record)
        right = _total(node.right, dice, values, record)
        return ARITHMETIC[node.operator](left, right)
    if isinstance(node, Variable):
        return values[node.name]
    if isinstance(node, Number):
        return node.value
    return -_total(node.operand, dice, values, record)


def _roll_pool(pool: DiceTerm, dice: Dice, record: list[Die]) -> int:
    if pool.rerolls or pool.explodes or pool.selection:
        rolled = _roll_with_modifiers(pool, dice)
        record += rolled
        return _worth(rolled)
    # Nearly every roll is plain, so it skips the bookkeeping.
    sides, total = pool.sides, 0
    for _die in range(pool.count):
        face = dice.roll(sides)
        record.append(Die(sides, face, True))
        total += face
    return total


def _roll_with_modifiers(pool: DiceTerm, dice: Dice) -> list[Die]:
    chains = [_roll_chain(pool, dice) for _die in range(pool.count)]
    # The sort is stable in both directions, so the earlier of two equal dice is kept.
    best_first = sorted(chains, key=_worth, reverse=pool.keeps_highest)
    for dropped in best_first[pool.kept :]:
        dropped[:] = [Die(die.sides, die.face, False) for die in dropped]
    return [die for chain in chains for die in chain]


def _roll_chain(pool: DiceTerm, dice: Dice) -> list[Die]:
    """One die with its reroll and its explosions, which are kept or dropped together."""
    sides, chain = pool.sides, []
    face = dice.roll(sides)
    if face in pool.rerolls:
        chain.append(Die(sides, face, False))
        face = dice.roll(sides)
    chain.append(Die(sides, face, True))
    explosions_left = MAX_EXPLOSIONS if pool.explodes else 0
    while face == sides and explosions_left:
        face = dice.roll(sides)
        chain.append(Die(sides, face, True))
        explosions_left -= 1
    return chain


def _worth(rolled: list[Die]) -> int:
    return sum(die.face for die in rolled if die.kept)
