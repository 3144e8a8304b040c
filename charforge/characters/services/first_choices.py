"""Arranging rolled scores and spreading skill points. Each action returns its entry's id."""

from typing import NamedTuple

from charforge.campaigns.models import Seat
from charforge.campaigns.services.rulebook import rules_of
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.models import Character, Entry
from charforge.characters.services.context import acting
from charforge.characters.services.storage import load_sheet
from rolls.mechanics import first_choices
from rolls.mechanics.first_choices import Thrown


class SwapGroup(NamedTuple):
    """Abilities that were rolled on the same dice, with their scores."""

    dice: str
    scores: dict[str, int]


def arrange(seat: Seat, character_id: str, order: inputs.Arrange) -> str:
    with acting(seat, character_id) as turn:
        thrown = _thrown(turn.character)
        outcome = first_choices.arrange(turn.rules, turn.sheet, order.scores, thrown)
        return turn.record(Kind.ARRANGEMENT, outcome)


def spend_points(seat: Seat, character_id: str, order: inputs.SpendPoints) -> str:
    with acting(seat, character_id) as turn:
        outcome = first_choices.spend_points(turn.rules, turn.sheet, order.points, order.finish)
        return turn.record(Kind.POINTS, outcome)


def swap_groups(character: Character) -> list[SwapGroup]:
    if not character.to_arrange:
        return []
    sheet = load_sheet(character)
    groups = first_choices.swappable(rules_of(character.campaign), _thrown(character)[0])
    return [SwapGroup(dice, {key: sheet[key] for key in keys}) for dice, keys in groups.items()]


def _thrown(character: Character) -> list[Thrown]:
    entries = Entry.objects.filter(character=character.pk, kind__in=(Kind.CREATION, Kind.NEW_SKILL))
    rows = entries.order_by("pk").values_list("rolls", "detail")
    return [Thrown(rolls, detail.get("formulas", {})) for rolls, detail in rows]
