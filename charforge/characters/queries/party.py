"""A campaign's characters side by side, read as plain rows."""

from typing import Any, Literal, cast

from django.db.models import OuterRef, QuerySet, Subquery
from pydantic import Field
from typing_extensions import TypedDict

from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.models import MARKED, Character, Score
from charforge.characters.queries.visibility import characters_in
from charforge.core.db.prepared import prepared
from charforge.core.inputs import Input, Key, OptionalName
from rolls.mechanics.advancement import can_rise
from rolls.text import unaccented


class PartyRow(TypedDict):
    """`scores` holds the abilities, and any skill that the table is sorted by."""

    id: str
    name: str
    player: str
    seat: str
    status: str
    hidden: bool
    real_dice: bool
    brought_in: bool
    roll_returned: bool
    called: bool
    hp: int
    max_hp: int
    armor_class: int
    gold: int
    xp: int
    ticks: int
    due: int
    scores: dict[str, int]


class PartyFilter(Input):
    search: OptionalName = Field("", description="Part of a character's or a player's name.")
    sort: Key = Field("name", description="A column, or the key of an ability or skill.")
    reverse: bool = False
    show: Literal["party", "hidden", "all"] = "party"


COLUMNS = ("name", "player", "hp", "armor_class", "gold", "xp", "ticks", "due")
_STORED = {"id": "public_id", "seat": "seat__public_id", "player": "seat__name", "called": "call"}
_SCORED = ("ticks", "due", "scores")
_FIELDS = [field for field in PartyRow.__annotations__ if field not in _SCORED]


def party_rows(seat: Seat, also: str = "") -> list[PartyRow]:
    """Every character that the seat may see, oldest first."""
    rules = rules_of(seat.campaign)
    keys = [ability.key for ability in rules.abilities]
    if also in rules.targets and also not in keys:
        keys.append(also)
    rows: dict[int, dict[str, Any]] = {}
    for found in _characters(seat.campaign_id, *keys, for_gm=seat.is_gm):
        row = rows[found[-1]] = dict(zip(_FIELDS, found, strict=False), ticks=0, due=0)
        row["called"] = row["called"] is not None
        row["scores"] = dict(zip(keys, found[len(_FIELDS) :], strict=False))
    for owner, key, value, ticks, due in _marked_scores(seat.campaign_id, for_gm=seat.is_gm):
        # One that was rolled between the two queries waits for the next look.
        if owner in rows and key in rules.targets:
            rows[owner]["ticks"] += ticks
            rows[owner]["due"] += due if due and can_rise(rules, value, "ticks") else 0
    return cast(list[PartyRow], list(rows.values()))


@prepared
def _characters(campaign: int, *keys: str, for_gm: bool) -> QuerySet[Character, Any]:
    """The stored fields, then the score of each key, then the row number."""
    columns = [_STORED.get(field, field) for field in _FIELDS]
    own = Score.objects.filter(character=OuterRef("pk")).values("value")
    scores = [Subquery(own.filter(key=key)) for key in keys]
    return characters_in(campaign, for_gm=for_gm).values_list(*columns, *scores, "pk")


@prepared
def _marked_scores(campaign: int, *, for_gm: bool) -> QuerySet[Score, Any]:
    scores = Score.objects.filter(MARKED, character__in=characters_in(campaign, for_gm=for_gm))
    return scores.values_list("character", "key", "value", "ticks", "due")


def party_table(seat: Seat, wanted: PartyFilter) -> list[PartyRow]:
    """Names sort from A and numbers from the highest, so the first row answers "who is best?"."""
    if wanted.sort not in COLUMNS:
        rules_of(seat.campaign).target(wanted.sort, "sort")
    rows = [row for row in party_rows(seat, wanted.sort) if _is_wanted(row, wanted)]
    return sorted(rows, key=lambda row: _rank(row, wanted.sort), reverse=wanted.reverse)


def _is_wanted(row: PartyRow, wanted: PartyFilter) -> bool:
    wants_hidden = wanted.show == "hidden"
    in_view = row["status"] == Character.Status.ACTIVE and row["hidden"] == wants_hidden
    # Searched here because SQLite ignores letter case in ASCII alone, and accents nowhere.
    search = unaccented(wanted.search)
    is_found = not search or any(search in unaccented(row[each]) for each in ("name", "player"))
    return is_found and (in_view or wanted.show == "all")


def _rank(row: PartyRow, column: str) -> tuple[int, str]:
    value: Any = row.get(column) if column in COLUMNS else row["scores"].get(column, 0)
    return (0, unaccented(value)) if isinstance(value, str) else (-value, unaccented(row["name"]))
