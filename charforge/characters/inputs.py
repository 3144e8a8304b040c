"""What people can ask of characters and the table."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from charforge.characters.kinds import Kind
from charforge.core.inputs import (
    NUMBER,
    ONE_LINE,
    Count,
    InForms,
    Key,
    Label,
    Name,
    NewName,
    Order,
    Paragraphs,
    Reason,
    TypedScore,
)
from rolls.fields import BILLION
from rolls.ruleset import Difficulty

MOST_OF_ONE = 9999


def _typed_faces(value: object) -> object:
    return re.findall(r"[^\s,;]+", value) if isinstance(value, str) else value


Amount = Annotated[int, Field(ge=-BILLION, le=BILLION), NUMBER]
Faces = Annotated[list[Amount], Field(max_length=2000), BeforeValidator(_typed_faces)]
SpellLevel = Annotated[int, Field(ge=0, le=99), NUMBER]
Small = Annotated[int, Field(ge=-99, le=99), NUMBER]
Status = Literal["active", "discarded", "retired", "dead"]
Notation = Annotated[str, Field(max_length=200), ONE_LINE]


class Rolling(Order):
    dice: Annotated[Faces | None, InForms.ONE_BOX] = Field(
        None, description="Faces of real dice, where the campaign allows them."
    )


class NewCharacter(Rolling):
    name: Label = Field("", description="Generated if left out.")


class NewHiddenCharacters(Order):
    count: Annotated[int, Field(ge=1, le=50), NUMBER] = Field(1, title="How many")
    name: Annotated[str, Field(max_length=76), ONE_LINE] = Field(
        "", description="Numbered for each one. Names are generated if it is left out."
    )


class Arrange(Order):
    scores: dict[Key, TypedScore] = Field(
        {}, max_length=12, description="By ability key. One that is left out keeps its score."
    )


class SpendPoints(Order):
    points: dict[Key, Count] = Field({}, max_length=200, description="To add, by skill key.")
    finish: bool = Field(False, description="Give up any points that are left, and start playing.")


class EditText(Order):
    version: Count
    name: NewName = None
    description: Annotated[Paragraphs | None, InForms.BLANK_COUNTS] = None
    notes: Annotated[Paragraphs | None, InForms.BLANK_COUNTS] = None


class SetStatus(Order):
    status: Status
    was: Status | None = Field(None, description="Refuses unless this is the status now.")
    reason: Reason = ""


class Move(Order):
    seat: Key
    show_past: bool = Field(
        False, description="For a hidden character: show its old names and the GMs' reasons too."
    )


class Secretly(Rolling):
    secret: bool = Field(False, description="GMs only. Players see no trace of it.")


class Conditions(Order):
    modifier: Small = 0
    difficulty: Difficulty = "normal"


class Check(Secretly, Conditions):
    target: Key


class Damage(Secretly, Conditions):
    """The modifier is added to the damage. Any difficulty but the normal one is refused."""


class SpendFate(Rolling):
    entry: Key | None = Field(None, description="Refuses unless this is the roll that just failed.")


class OpenCall(Order):
    call: Key | None = Field(None, description="Refuses unless this is the open party check.")


class AnswerCall(Rolling, OpenCall, Conditions):
    """The modifier is added to the GM's, and the harder of the two difficulties holds."""


class Attack(Check):
    armor_class: Small | None = Field(None, title="Armour class")


class Cast(Check):
    spell: Name
    level: SpellLevel


class Improve(Rolling):
    target: Key | None = Field(None, description="Left out, every roll that is due is made.")


class Train(Rolling):
    target: Key
    weeks: Annotated[int, Field(ge=1, le=104), NUMBER] = 1
    price: Count | None = Field(None, description="Refuses unless the first week costs this.")


class Advance(Rolling):
    ability: Key


class Adjust(Order):
    field: Key = Field(description="gold, xp, weeks, hp, max_hp, armor_class or a target's key.")
    by: Annotated[Amount, InForms.SIGNED_BY_BUTTON] = Field(title="The amount")
    reason: Reason = ""


class SetScore(Order):
    target: Key
    score: TypedScore
    reason: Reason = ""


class Tick(Order):
    target: Key
    ticked: bool = True
    reason: Reason = ""


class FreeRoll(Secretly):
    expression: Notation = Field(title="The dice")
    label: Label = ""
    character: Key | None = Field(None, description="Logs the roll under this character.")


class AddItem(Order):
    name: Name
    quantity: Annotated[int, Field(ge=1, le=MOST_OF_ONE), NUMBER] = 1
    damage: Notation = Field("", description="Dice notation, for a weapon.")


class ChangeItem(Order):
    by: Annotated[int, Field(ge=-MOST_OF_ONE, le=MOST_OF_ONE), NUMBER] = Field(
        title="The amount", description="Added to the quantity. At 0 the item is gone."
    )
    leave: Count = Field(0, description="Refuses if fewer than this would be left.")


class Undo(Order):
    reason: Reason = ""


class PartyCheck(Conditions):
    target: Key
    roll_now: bool = Field(False, description="Roll for everyone, instead of asking them to.")
    secret: bool = Field(False, description="Roll for everyone, unseen.")


class EndAdventure(Order):
    adventure: Count | None = Field(
        None, description="The number of the adventure to end: refuses if another is in play."
    )
    title: Label = ""
    present: list[Key] | None = Field(
        None,
        max_length=5000,
        description="Ids of those who get the rewards. Default: the party, less removed players'.",
    )
    xp: Count = Field(0, title="XP")
    gold: Count = 0
    weeks: Annotated[int, Field(ge=0, le=520), NUMBER] = 0
    strike: list[Annotated[str, Field(max_length=110), ONE_LINE]] = Field(
        [], max_length=15_000, description="Ids of the ticks to strike, from the review."
    )
    undo: list[Key] = Field(
        [], max_length=5000, description="Ids of the entries of gold to take back, from the review."
    )
    review: Key | None = Field(
        None, description="The review's `id`: refuses if there is more to look over by now."
    )


class LogFilter(Order):
    show: Literal["advancement", "all"] = "all"
    kind: Kind | None = None
    target: Key | None = Field(None, description="Only in a character's log.")
    adventure: Count | None = None
    cursor: Key | None = None
