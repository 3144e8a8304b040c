"""What sets off what. No chain of effects may be a circle, or too long to carry out."""

from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from rolls.i18n import _
from rolls.ruleset.parts import Misfit

MOST_EFFECTS, DEEPEST = 300, 12


class Lead(NamedTuple):
    """One effect: the field or table that it sets off, if any, and where it is written."""

    to: str | None
    place: str


class Chains:
    """A prompt waits for a player, so it is no link in one."""

    def __init__(self) -> None:
        # For each thing that can be set off, the lists of effects of which it carries out one.
        self._choices: dict[str, list[list[Lead]]] = {}
        self._most: dict[str, int] = {}

    def add(self, node: str, leads: list[Lead], most: int = MOST_EFFECTS) -> None:
        if leads:
            self._choices.setdefault(node, [[]])[0].extend(leads)
            self._most[node] = most

    def add_choices(self, node: str, choices: list[list[Lead]]) -> None:
        self._choices[node] = choices

    def check(self) -> None:
        graph = {
            node: {to: place for choice in choices for to, place in choice if to}
            for node, choices in self._choices.items()
        }
        try:
            order = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            last, first = error.args[1][:2]
            reason = _("This could set itself off again, for ever.")
            raise Misfit(reason, graph[first][last]) from None
        counts: dict[str | None, int] = {None: 0}
        depths: dict[str, int] = {}
        for node in order:
            choices, most = self._choices.get(node, [[]]), self._most.get(node, MOST_EFFECTS)
            counts[node] = max(sum(1 + counts[lead.to] for lead in x) for x in choices)
            depths[node] = 1 + max((depths[to] for to in graph.get(node, ())), default=0)
            if counts[node] > most or depths[node] > DEEPEST:
                reason = _(
                    "This could set off too much: the most is {most:,} effects, {deepest} deep.",
                    most=most,
                    deepest=DEEPEST,
                )
                leads = (lead for choice in choices for lead in choice)
                raise Misfit(reason, max(leads, key=lambda lead: counts[lead.to]).place)
