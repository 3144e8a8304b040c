"""A campaign's characters side by side, read as plain rows."""

from typing import Any, Literal, cast

from django.db.models import F, Q, QuerySet
from pydantic import Field
from typing_extensions import TypedDict

from charforge.campaigns.inputs import Key, Label, Order
from charforge.campaigns.models import Seat
from charforge.campaigns.rulebook import rules_of
from charforge.characters.finding import visible_characters
from charforge.characters.models import Character, Score
from rolls.advancement import can_rise
from rolls.ruleset import Ruleset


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


class PartyFilter(Order):
    search: Label = Field("", description="Part of a character's or a player's name.")
    sort: Key = Field("name", description="A column, or the key of an ability or skill.")
    reverse: bool = False
    show: Literal["party", "hidden", "all"] = "party"


COLUMNS = ("name", "player", "hp", "armor_class", "gold", "xp", "ticks", "due")
_STORED = (
    "name",
    "status",
    "hidden",
    "real_dice",
    "brought_in",
    "roll_returned",
    "hp",
    "max_hp",
    "armor_class",
)


def party_rows(rules: Ruleset, characters: QuerySet[Character], also: str = "") -> list[PartyRow]:
    rows: dict[int, dict[str, Any]] = {}
    for stored in characters.values(
        "pk", "public_id", "call", "gold", "xp", *_STORED, "seat__public_id", player=F("seat__name")
    ):
        row: dict[str, Any] = {**stored, "ticks": 0, "due": 0, "scores": {}}
        row["id"], row["seat"] = row.pop("public_id"), row.pop("seat__public_id")
        row["called"] = row.pop("call") is not None
        rows[row.pop("pk")] = row
    shown = {ability.key for ability in rules.abilities} | {also}
    scores = Score.objects.filter(Q(key__in=shown) | Q(ticks=1) | Q(due__gt=0), character__in=rows)
    for owner, key, value, ticks, due in scores.values_list(
        "character", "key", "value", "ticks", "due"
    ):
        row = rows[owner]
        if key in shown:
            row["scores"][key] = value
        if (ticks or due) and key in rules.targets:
            row["ticks"] += ticks
            row["due"] += due if due and can_rise(rules, value, "ticks") else 0
    return cast(list[PartyRow], list(rows.values()))


def party_table(seat: Seat, wanted: PartyFilter) -> list[PartyRow]:
    """Names sort from A and numbers from the highest, so the first row answers "who is best?"."""
    rules, characters = rules_of(seat.campaign), visible_characters(seat)
    if wanted.sort not in COLUMNS:
        rules.target(wanted.sort, "sort")
    if wanted.show != "all":
        in_play = characters.filter(status=Character.Status.ACTIVE)
        characters = in_play.filter(hidden=wanted.show == "hidden")
    # Searched here because SQLite ignores letter case in ASCII alone.
    search = wanted.search.casefold()
    rows = [
        row
        for row in party_rows(rules, characters, wanted.sort)
        if search in row["name"].casefold() or search in row["player"].casefold()
    ]
    return sorted(rows, key=lambda row: _rank(row, wanted.sort), reverse=wanted.reverse)


def _rank(row: PartyRow, column: str) -> tuple[int, str]:
    value: Any = row.get(column) if column in COLUMNS else row["scores"].get(column, 0)
    return (0, value.casefold()) if isinstance(value, str) else (-value, row["name"].casefold())
