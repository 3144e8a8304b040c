"""What each formula may name, and that it then works out on any sheet."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from rolls import fields
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.notation import Expression, parse, substituted
from rolls.notation.bounds import Bounds, bounds
from rolls.ruleset.clauses import read_clause
from rolls.ruleset.formulas import LARGE, MAX_SHIFT, SHIFTED_SCORE, dice_in
from rolls.ruleset.parts import Misfit
from rolls.ruleset.play_parts import Derived
from rolls.ruleset.sheet_fields import SheetFields

Spans = Mapping[str, Bounds]

CHECK_NAMES: Spans = {
    "score": SHIFTED_SCORE,
    "skill": SHIFTED_SCORE,
    "modifier": (-2 * MAX_SHIFT, MAX_SHIFT),
    **dict.fromkeys(("score.mod", "ability", "ability.mod"), fields.SCORE_RANGE),
}
BAND_NAMES: Spans = {
    **dict.fromkeys(("roll", "total", "needed", "margin"), LARGE),
    **dict.fromkeys(("passed", "doubles"), (0, 1)),
    "score": SHIFTED_SCORE,
}
TRIGGER_NAMES: Spans = dict.fromkeys(("before", "now", "lost", "gained", "overflow"), LARGE)
SKILL_NAMES: Spans = dict.fromkeys(("ability", "ability.mod", "base"), fields.SCORE_RANGE)
NO_NAMES: Spans = {}
# Derived values can name each other, so a few could otherwise take for ever to work out.
MOST_LOOKUPS = 40
# Each is checked whenever the rules are loaded.
MOST_FORMULAS = 1_000


class Reach(NamedTuple):
    """What a formula can come to, and what it takes to work it out."""

    span: Bounds
    fields: frozenset[str] = frozenset()
    lookups: int = 0
    # The dice that it can stand for.
    dice: tuple[str, ...] = ()

    @property
    def dice_count(self) -> int:
        return max(map(dice_in, self.dice), default=0)


@contextmanager
def at(path: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise Misfit(error.detail, path) from None


class Scope:
    """The names of a ruleset's sheets. A derived value joins them once it is declared."""

    def __init__(self, rules: SheetFields) -> None:
        self._rules = rules
        self._derived: dict[str, Reach] = {}
        self._known: dict[tuple[str, tuple[str, ...], bool], Reach] = {}

    def declare(self, derived: Derived, path: str) -> None:
        reach = self.formula(derived.formula, path, dice=False)
        if steps := [parse(step.value) for step in derived.steps]:
            ends = [end for step in steps for end in bounds(step.tree, {})]
            dice = tuple(step.text for step in steps if step.has_dice)
            reach = reach._replace(span=(min(ends), max(ends)), dice=dice)
        else:
            reach = reach._replace(dice=())
        self._derived[derived.key] = reach._replace(lookups=reach.lookups + 1)

    def clause(self, text: str | None, path: str, own: Spans = NO_NAMES) -> None:
        for formula in read_clause(text).formulas() if text else ():
            self.formula(formula.text, path, own, dice=False)

    def formula(
        self, text: str | None, path: str, own: Spans = NO_NAMES, *, dice: bool = True
    ) -> Reach:
        """`own` names go before the sheet's. Without `dice`, no name may stand for any."""
        key = (text or "0", tuple(own), dice)
        if key not in self._known:
            if len(self._known) >= MOST_FORMULAS:
                reason = _("A ruleset has {most:,} different formulas at most.", most=MOST_FORMULAS)
                raise Misfit(reason, path)
            with at(path):
                self._known[key] = self._work_out(parse(key[0]), own, dice)
        return self._known[key]

    def _work_out(self, expression: Expression, own: Spans, dice: bool) -> Reach:
        named = {}
        for name in sorted(expression.names):
            if not (reach := Reach(own[name]) if name in own else self._reach(name)):
                reason = _(
                    "“{formula}” names @{name}, which these rules do not have here.",
                    formula=expression.text,
                    name=name,
                )
                raise BadInput(reason)
            if reach.dice and not dice:
                raise BadInput(_("@{name} can be dice, and this cannot roll any.", name=name))
            named[name] = reach
        span = bounds(expression.tree, {name: x.span for name, x in named.items()})
        if (lookups := sum(x.lookups for x in named.values())) > MOST_LOOKUPS:
            raise BadInput(
                _("This takes over {most} derived values to work out.", most=MOST_LOOKUPS)
            )
        used = frozenset().union(*(x.fields for x in named.values()))
        return Reach(span, used, lookups, _filled_in(expression, named) if dice else ())

    def _reach(self, name: str) -> Reach | None:
        meaning, key = self._rules.names.get(name, (None, ""))
        if meaning == "derived":
            return self._derived.get(key)
        if meaning == "field" and not key.startswith(fields.CONDITION):
            return Reach(self._rules.range_of(key), frozenset([key]))
        return Reach(fields.SCORE_RANGE) if meaning else None


def _filled_in(expression: Expression, named: Mapping[str, Reach]) -> tuple[str, ...]:
    """At its longest, and with its most dice. It is rolled that way, within a roll's limits."""
    choices = {name: [*x.dice, *map(str, x.span)] for name, x in named.items()}
    try:
        return tuple(
            substituted(expression, {x: parse(max(choices[x], key=size)) for x in named}).text
            for size in (len, dice_in)
        )
    except BadInput:
        raise BadInput(_("With its names filled in, this could be too large a roll.")) from None
