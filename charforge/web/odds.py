"""What each row of a sheet would roll, under the options that are set for the next roll."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import get_language

from charforge.characters import inputs
from charforge.characters.models import Entry
from charforge.characters.queries.pending import attempt_for
from charforge.characters.queries.sheets import Numbers, TargetData, numbers
from charforge.core.inputs import read_input
from charforge.web.layout import by_ability
from rolls.errors import BadInput
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics import throwing
from rolls.mechanics.attempts import Attempt, prospect_of
from rolls.ruleset import Ruleset
from rolls.ruleset.check_parts import Judge


class _RollOptions(inputs.CircumstancesInput):
    level: inputs.SpellLevel = 0


class SheetOdds:
    """`typed` holds fields of the sheet's `roll` form. A row answers `call`."""

    def __init__(
        self, rules: Ruleset, sheet: Sheet, typed: str = "", call: Entry | None = None
    ) -> None:
        self._rules, self._sheet, self._call = rules, sheet, call
        self.called = call and (call.target, call.public_id)
        spells = [x.key for x in rules.skills_in_use if x.kind == "spell" and x.key in sheet]
        defaults = {"difficulty": "normal", "modifier": ""}
        defaults |= {f"{key}.level": "1" for key in spells}
        given = QueryDict(typed)
        self._typed = {name: str(given.get(name, value)) for name, value in defaults.items()}

    @cached_property
    def numbers(self) -> Numbers:
        return numbers(self._rules, self._sheet)

    @cached_property
    def worked_out_for(self) -> str:
        """The options as they were typed, so that the page can tell when they have changed."""
        return urlencode(self._typed)

    def cards(self) -> list[list[dict[str, Any]]]:
        """The rows of each ability's card. A mistyped option leaves a row's `odds` None."""
        plain, language = self._options("0"), get_language()
        return [
            [{**target, "odds": self._odds(target, plain, language)} for target in targets]
            for _ability, targets in by_ability(self.numbers)
        ]

    def _options(self, level: str) -> _RollOptions | None:
        typed = {"difficulty": self._typed["difficulty"], "modifier": self._typed["modifier"] or 0}
        try:
            return read_input(_RollOptions, {**typed, "level": level})
        except BadInput:
            return None

    def _odds(
        self, target: TargetData, options: _RollOptions | None, language: str
    ) -> dict[str, Any] | None:
        key = target["key"]
        if (level := self._typed.get(f"{key}.level")) is not None:
            options = self._options(level)
        if options is None:
            return None
        attempt = Attempt(key, options.modifier, options.difficulty, level=options.level)
        try:
            if self._call and self._call.target == key:
                attempt = attempt_for(self._rules, self._call, options)
            prospect = prospect_of(self._rules, self._sheet, attempt)
        except BadInput:
            return None
        if target["chance"] is None:
            return {"bonus": prospect.add}
        if level is not None:
            return {"chance": prospect.chance, "needs": _("at level {level}", level=options.level)}
        return {
            "chance": prospect.chance,
            "needs": _needs(prospect.needed, prospect.judge, language),
        }


# A sheet has dozens, and nearly always the same few.
@lru_cache(maxsize=1024)
def _needs(against: int, judge: Judge, language: str) -> str:
    return str.__str__(throwing.needs(against, judge))
