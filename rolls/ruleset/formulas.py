"""The kinds of formula in a ruleset. One that is accepted works for every reachable score."""

from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator

from rolls.errors import BadInput
from rolls.fields import SCORE_RANGE, Range
from rolls.i18n import _, ngettext
from rolls.notation import Expression, parse
from rolls.notation.bounds import Bounds, bounds
from rolls.notation.tree import DiceTerm, leaves
from rolls.odds.cost import require_affordable
from rolls.odds.estimates import estimate

# One action can make hundreds of these rolls, and every sheet shows their odds.
MAX_DICE_IN_PLAY = 50
MAX_MICROSECONDS_IN_PLAY = 50_000

MAX_SHIFT = 99
# What is added to a check's dice is cut to this, and so is a change as a trigger sees it.
LARGE = Range(-1_000_000, 1_000_000)
# A score with a situational modifier, less a spell's level.
SHIFTED_SCORE = (SCORE_RANGE.lowest - 2 * MAX_SHIFT, SCORE_RANGE.highest + MAX_SHIFT)
# A skill's bonus, its ability's modifier and a situational one.
_ATTACK_BONUS = (2 * SCORE_RANGE.lowest - MAX_SHIFT, 2 * SCORE_RANGE.highest + MAX_SHIFT)


def dice_in(formula: str) -> int:
    return sum(leaf.count for leaf in leaves(parse(formula).tree) if isinstance(leaf, DiceTerm))


def with_bonus(attack_dice: str) -> str:
    return f"{attack_dice} + @bonus"


def _formula(*requirements: Callable[[Expression], None]) -> AfterValidator:
    def validate(text: str) -> str:
        try:
            expression = parse(text)
            for require in requirements:
                require(expression)
        except BadInput as error:
            raise ValueError(error.detail) from None
        return expression.text

    return AfterValidator(validate)


def _naming(*names: str, span: Bounds = SCORE_RANGE) -> Callable[[Expression], None]:
    def require(expression: Expression) -> None:
        expression.require_names(names)
        _within_limits(expression, span)

    return require


def _within_limits(expression: Expression, span: Bounds = SCORE_RANGE) -> None:
    bounds(expression.tree, dict.fromkeys(expression.names, span))


def _no_dice(expression: Expression) -> None:
    if expression.has_dice:
        raise BadInput(_("This formula cannot roll dice."))


def _few_dice(expression: Expression) -> None:
    if dice_in(expression.text) > MAX_DICE_IN_PLAY:
        raise BadInput(
            ngettext(
                "A roll made in play takes at most {count} die.",
                "A roll made in play takes at most {count} dice.",
                MAX_DICE_IN_PLAY,
            )
        )


def _quick_odds(expression: Expression) -> None:
    if not expression.has_dice:
        raise BadInput(_("This must roll at least one die, such as d20."))
    cost = estimate(expression.tree)
    require_affordable(cost)
    if cost.microseconds > MAX_MICROSECONDS_IN_PLAY:
        raise BadInput(_("Its odds are too slow to show on a sheet. Try fewer or smaller dice."))


def _takes_a_bonus(expression: Expression) -> None:
    _within_limits(parse(with_bonus(expression.text)), _ATTACK_BONUS)


def _can_add(expression: Expression) -> None:
    if bounds(expression.tree, {})[1] < 1:
        raise BadInput(_("A gain must be able to come to 1 or more."))


PlainDice = Annotated[str, _formula(_naming())]
PlayDice = Annotated[str, _formula(_naming(), _few_dice, _quick_odds)]
AttackDice = Annotated[PlayDice, _formula(_takes_a_bonus)]
GainDice = Annotated[str, _formula(_naming(), _few_dice, _can_add)]
ScoreFormula = Annotated[str, _formula(_naming("score", span=SHIFTED_SCORE), _no_dice)]
SkillFormula = Annotated[str, _formula(_naming("ability", "ability.mod", "base"))]
SkillScoreFormula = Annotated[str, _formula(_naming("own", "ability", "ability.mod"), _no_dice)]
# Their names, and how large those can be, are checked once the whole ruleset is known.
SheetFormula = Annotated[str, _formula(_within_limits)]
SheetSum = Annotated[SheetFormula, _formula(_no_dice)]
StepValue = Annotated[str, _formula(_naming(), _few_dice)]
