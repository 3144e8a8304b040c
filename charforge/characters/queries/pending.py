"""What is waiting on a character: a party check, a second try, an undo or a first choice."""

from typing import NamedTuple, get_args

from django.db.models import QuerySet

from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.characters import inputs, kinds
from charforge.characters.kinds import Kind
from charforge.characters.models import Character, Entry
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.visibility import (
    character_entries,
    ready_party,
    standing,
)
from charforge.core.db.prepared import prepared
from charforge.core.inputs import read_input
from rolls.mechanics import checks, first_choices
from rolls.mechanics.checks import Attempt
from rolls.mechanics.first_choices import Thrown
from rolls.ruleset import Difficulty

_BEARS_ON_FATE = [kind for kind in Kind if kind.spec.attempt or kind.spec.closes_fate]


def just_failed(seat: Seat, character: Character) -> Entry | None:
    """The latest attempt that the seat can see, if it failed openly and is not settled since."""
    entries = standing(character_entries(seat, character))
    recent = entries.filter(adventure=character.campaign.adventure)
    latest = recent.filter(kind__in=_BEARS_ON_FATE).order_by("pk").last()
    if not latest or latest.secret or latest.kind not in kinds.ATTEMPTS:
        return None
    if latest.rolls[0]["success"]:
        return None
    # The skill may since have been retired, or become another kind of roll.
    rolled_as = checks.roll_kind(rules_of(character.campaign), latest.target)
    return latest if rolled_as == latest.detail["rolled_as"] else None


def last_change_by(seat: Seat, character: Character) -> Entry | None:
    """The one entry that a player may undo. Undoing it does not uncover an earlier one."""
    # The GM's review has settled earlier adventures' gold.
    spendable = rules_of(seat.campaign).spendable_fields
    last = _last_change(character.pk, seat.pk, among=spendable) if spendable else None
    return last[0] if last and last[0].adventure == seat.campaign.adventure else None


@prepared
def _last_change(character: int, seat: int, *, among: tuple[str, ...]) -> QuerySet[Entry]:
    made = Entry.objects.filter(character=character, kind=Kind.ADJUSTMENT)
    return made.filter(seat=seat, target__in=among).order_by("-pk")[:1]


def attempt_for(call: Entry, own: inputs.ConditionsInput) -> Attempt:
    """What the GM asked for, with the roller's own conditions on top."""
    asked = Attempt(**call.detail["attempt"])
    difficulty = max(asked.difficulty, own.difficulty, key=get_args(Difficulty).index)
    total = read_input(inputs.ConditionsInput, {"modifier": asked.modifier + own.modifier})
    return Attempt(asked.target, total.modifier, difficulty)


def open_call(gm: Seat) -> Entry | None:
    waiting = ready_party(gm).exclude(call=None)
    return Entry.objects.filter(pk__in=waiting.values("call")).order_by("pk").last()


class SwapGroup(NamedTuple):
    """Abilities that were rolled on the same dice, with their scores."""

    dice: str
    scores: dict[str, int]


def swap_groups(character: Character) -> list[SwapGroup]:
    if not character.to_arrange:
        return []
    sheet = load_sheet(character)
    groups = first_choices.swappable(rules_of(character.campaign), first_rolls(character)[0])
    return [SwapGroup(dice, {key: sheet[key] for key in keys}) for dice, keys in groups.items()]


def first_rolls(character: Character) -> list[Thrown]:
    entries = Entry.objects.filter(character=character.pk, kind__in=(Kind.CREATION, Kind.NEW_SKILL))
    rows = entries.order_by("pk").values_list("rolls", "detail")
    return [Thrown(rolls, detail.get("formulas", {})) for rolls, detail in rows]


def earns_roll_back(status: str, roll_returned: bool, owner_is_gm: bool) -> bool:
    return (
        status in (Character.Status.RETIRED, Character.Status.DEAD)
        and not roll_returned
        and not owner_is_gm
    )
