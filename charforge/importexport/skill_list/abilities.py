"""Telling which ability a word stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from charforge.importexport.skill_list.rows import fault
from charforge.importexport.words import folded, quoted
from rolls.i18n import _, gettext_noop
from rolls.messages import listed
from rolls.ruleset import Ability

_FORMS = ("{name}", "{name} ({short})", "{short} ({name})", "{name} skills")
_AMBIGUOUS = gettext_noop("{text} could be {choices} or {last}. Write more of the name.")
_UNKNOWN = gettext_noop("{text} is not an ability in these rules. Use {choices} or {last}.")


class Abilities:
    def __init__(self, abilities: Sequence[Ability]) -> None:
        self.all = abilities
        self._whole = {ability.key: ability for ability in abilities}
        # After a rename, one ability's short name can be another's key. The table sees the former.
        shorts = [folded(ability.short_name) for ability in abilities]
        for short, ability in zip(shorts, abilities, strict=True):
            if shorts.count(short) == 1:
                self._whole[short] = ability
        for ability in abilities:
            for form, short in product(_FORMS, (ability.key, ability.short_name)):
                self._whole[folded(form.format(name=ability.name, short=short))] = ability
        self._short: dict[str, list[Ability]] = defaultdict(list)
        for ability in abilities:
            for short in set(_abbreviations(folded(ability.name))):
                self._short[short].append(ability)

    def named(self, word: str) -> Ability | None:
        """By its whole name, its short name or its key."""
        return self._whole.get(folded(word))

    def matching(self, word: str) -> list[Ability]:
        whole = self.named(word)
        return [whole] if whole else self._short.get(folded(word), [])

    def one(self, word: str, row: int) -> Ability:
        matches = self.matching(word)
        if len(matches) == 1:
            return matches[0]
        *others, last = [ability.name for ability in matches or self.all]
        message = _AMBIGUOUS if matches else _UNKNOWN
        raise fault(row, _(message, text=quoted(word), choices=listed(others), last=last))


def _abbreviations(name: str) -> Iterator[str]:
    """Its beginnings, with and without their vowels: Cha and Chr."""
    for spelling in (name, name[0] + re.sub("[aeiou]", "", name[1:])):
        yield from (spelling[:length] for length in range(1, len(spelling) + 1))
