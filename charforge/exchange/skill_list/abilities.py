"""Telling which ability a word stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from charforge.exchange.skill_list.rows import fault
from charforge.exchange.words import folded, quoted
from rolls.ruleset import Ability


class Abilities:
    def __init__(self, abilities: Sequence[Ability]) -> None:
        self.all = abilities
        self._whole = {ability.key: ability for ability in abilities}
        for ability in abilities:
            for form in ("{name}", "{name} ({key})", "{key} ({name})", "{name} skills"):
                self._whole[folded(form.format(name=ability.name, key=ability.key))] = ability
        self._short: dict[str, list[Ability]] = defaultdict(list)
        for ability in abilities:
            for short in set(_abbreviations(folded(ability.name))):
                self._short[short].append(ability)

    def named(self, word: str) -> Ability | None:
        """By its whole name or its key."""
        return self._whole.get(folded(word))

    def matching(self, word: str) -> list[Ability]:
        whole = self.named(word)
        return [whole] if whole else self._short.get(folded(word), [])

    def one(self, word: str, row: int) -> Ability:
        matches = self.matching(word)
        if len(matches) == 1:
            return matches[0]
        names = [ability.name for ability in matches or self.all]
        choices = f"{', '.join(names[:-1])} or {names[-1]}"
        if matches:
            raise fault(row, f"{quoted(word)} could be {choices}. Write more of the name.")
        raise fault(row, f"{quoted(word)} is not an ability in these rules. Use {choices}.")


def _abbreviations(name: str) -> Iterator[str]:
    """Its beginnings, with and without their vowels: Cha and Chr."""
    for spelling in (name, name[0] + re.sub("[aeiou]", "", name[1:])):
        yield from (spelling[:length] for length in range(1, len(spelling) + 1))
