"""What each kind of entry must hold. Pages, undo and fate rely on an import to check it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from charforge.characters.kinds import ATTEMPTS, IMPROVEMENTS, Kind
from charforge.importexport.files.entries import Detail, EntryRecord, RollRecord
from rolls.ruleset import Pool
from rolls.ruleset.formulas import PlainDice


class Shape(NamedTuple):
    """None for `rolls` or `of_character` means that any will do."""

    detail: Collection[str] = ()
    optional: Collection[str] = ()
    rolls: int | None = 0
    of_character: bool | None = True
    changes: bool = True
    may_be_secret: bool = False
    answers: Collection[Kind] = ()


_ATTEMPT = Shape(("attempt", "rolled_as"), rolls=1, may_be_secret=True)
_RESTATED = Shape(("edits",), changes=False)
_OF_CAMPAIGN = Shape(of_character=False)
SHAPES = {
    Kind.CREATION: Shape(("sheet",), ("abilities", "formulas", "pool"), None, changes=False),
    Kind.NEW_SKILL: Shape(("formulas",), rolls=None),
    **dict.fromkeys((Kind.ARRANGEMENT, Kind.POINTS, Kind.REWARD), Shape()),
    Kind.ADJUSTMENT: Shape(),
    Kind.TICK: Shape(answers=(*ATTEMPTS, Kind.HIT)),
    **dict.fromkeys(IMPROVEMENTS, Shape(rolls=None)),
    Kind.CHECK: _ATTEMPT._replace(answers=(Kind.CALL,)),
    Kind.ATTACK: _ATTEMPT,
    Kind.CASTING: _ATTEMPT,
    Kind.FATE: _ATTEMPT._replace(answers=ATTEMPTS, may_be_secret=False),
    Kind.HIT: Shape(answers=ATTEMPTS, may_be_secret=True),
    Kind.ROLL: Shape(rolls=1, of_character=None, changes=False, may_be_secret=True),
    Kind.GEAR: Shape(("item", "by"), changes=False),
    Kind.RENAME: _RESTATED,
    Kind.STATUS: _RESTATED,
    # With no character, it tells the table of one that came in from a file.
    Kind.MOVE: Shape(optional=("edits",), of_character=None, changes=False),
    Kind.UNDO: Shape(optional=("item", "by", "edits"), may_be_secret=True),
    Kind.CALL: Shape(("attempt", "label"), of_character=False, may_be_secret=True),
    Kind.NEW_DAY: Shape(of_character=None),
    **dict.fromkeys((Kind.WITHDRAWAL, Kind.ADVENTURE_END, Kind.SETTINGS, Kind.RULES), _OF_CAMPAIGN),
}

_PLAIN_DICE = TypeAdapter(PlainDice)


def faults_of_shape(entry: EntryRecord) -> Iterator[str]:
    """Each fault ends a sentence about the entry. Only the first is to be relied on."""
    shape, owned = SHAPES[entry["kind"]], entry["character"] is not None
    if shape.of_character not in (None, owned):
        yield "cannot have a character" if owned else "needs a character"
    if entry["changes"] and not (owned and shape.changes):
        yield "cannot have changes"
    if entry["secret"] and not shape.may_be_secret:
        yield "cannot be secret"
    if shape.rolls not in (None, len(entry["rolls"])):
        yield "needs exactly one roll" if shape.rolls else "cannot have rolls"
    if (entry["kind"] == Kind.UNDO) != (entry["undoes"] is not None):
        yield "must have “undoes” if it is an undo, and only then"
    if not all(map(_could_be_thrown, entry["rolls"])):
        yield "has a roll whose “dice”, “sides” and “dropped” do not fit together"
    yield from _faults_of_detail(entry, shape)
    if entry["kind"] == Kind.CREATION:
        yield from _faults_of_creation(entry["detail"], entry["rolls"])


def _could_be_thrown(roll: RollRecord) -> bool:
    dice, sides = roll["dice"], roll["sides"]
    return (
        len(dice) == len(sides)
        and all(map(int.__le__, dice, sides))
        and all(position < len(dice) for position in roll["dropped"])
    )


def _faults_of_detail(entry: EntryRecord, shape: Shape) -> Iterator[str]:
    detail = entry["detail"]
    for part in shape.detail:
        if part not in detail:
            yield f"needs “{part}” in its detail"
    for part in detail:
        if part not in shape.detail and part not in shape.optional and part != "former_adventure":
            yield f"cannot have “{part}” in its detail"
    if ("item" in detail) != ("by" in detail):
        yield "needs both “item” and “by” in its detail"
    if "attempt" in detail and detail["attempt"]["target"] != entry["target"]:
        yield "has an attempt at another target than its own"


def _faults_of_creation(detail: Detail, rolls: list[RollRecord]) -> Iterator[str]:
    started = [field for field, _, _ in detail["sheet"]]
    rolled = [roll["target"] for roll in rolls if roll["target"]]
    abilities = detail.get("abilities", [])
    if rolls and "abilities" not in detail:
        yield "needs “abilities” in its detail"
    if any(len(set(keys)) < len(keys) for keys in (started, rolled, abilities)):
        yield "lists a score twice"
    if lacking := {*rolled, *abilities}.difference(started):
        yield f"has a starting sheet without {min(lacking)}"
    try:
        for roll in rolls:
            if roll["target"] in abilities:
                _PLAIN_DICE.validate_python(roll["expression"])
        if "pool" in detail:
            yield from _faults_of_pool(Pool(**detail["pool"]), abilities, rolls)
    except ValidationError:
        yield "makes its abilities with dice that no rules could have"


def _faults_of_pool(pool: Pool, abilities: list[str], rolls: list[RollRecord]) -> Iterator[str]:
    if not abilities or len(pool.faces) != len(abilities):
        yield "has a pool whose faces are not shared among its abilities"
    if not rolls or rolls[0]["sides"] != [pool.sides] * pool.count:
        yield "does not start with the throw of its pool"
