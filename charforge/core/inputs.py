"""Typed, validated input, read the same way from a form and from JSON."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from rolls.errors import BadInput
from rolls.fields import BILLION
from rolls.messages import complaint
from rolls.ruleset import ScoreValue
from rolls.text import one_line, plain_number, printable


class InForms(Enum):
    """Marks a field of an input that a page's form sends in a way of its own."""

    BLANK_COUNTS = auto()  # Otherwise a blank is as good as left out.
    ONE_BOX = auto()  # A list, typed as one line.
    SIGNED_BY_BUTTON = auto()


def _paragraphs(value: object) -> object:
    return printable(re.sub("\r\n?", "\n", value)) if isinstance(value, str) else value


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    return plain_number(value) if isinstance(value, str) else value


# List these after a Field's bounds, which then reach the JSON Schema too.
ONE_LINE = BeforeValidator(one_line)
NUMBER = BeforeValidator(_number)

NameText = Annotated[str, Field(min_length=1, max_length=80), ONE_LINE]
# A blank one is an error, never a wish to leave the name as it is.
NewName = Annotated[NameText | None, InForms.BLANK_COUNTS]
OptionalName = Annotated[str, Field(max_length=80), ONE_LINE]
Key = Annotated[str, Field(min_length=1, max_length=90), ONE_LINE]
Reason = Annotated[str, Field(max_length=200), ONE_LINE]
Paragraphs = Annotated[str, Field(max_length=20_000), BeforeValidator(_paragraphs)]
Count = Annotated[int, Field(ge=0, le=BILLION), NUMBER]
TypedScore = Annotated[ScoreValue, NUMBER]


class Input(BaseModel):
    # A misspelt field is an error: ignoring `modifer` would make the wrong roll for good.
    model_config = ConfigDict(frozen=True, extra="forbid")


AnInput = TypeVar("AnInput", bound=Input)

_ITEMS = {"dice": "Each die", "scores": "Each score", "points": "Each skill's points"}


def read_input(kind: type[AnInput], data: object) -> AnInput:
    if not isinstance(data, Mapping):
        raise BadInput("The request must be an object of named fields.")
    try:
        return kind.model_validate(data)
    except ValidationError as invalid:
        raise _explained(kind, invalid.errors()[0]) from None


def _explained(kind: type[Input], error: ErrorDetails) -> BadInput:
    if not error["loc"]:
        return BadInput(f"The request cannot be read: {error['msg']}.")
    field = str(error["loc"][0])
    if known := kind.model_fields.get(field):
        label = known.title or field.replace("_", " ").capitalize()
    else:
        label = f"“{field[:40]}”"
    if len(error["loc"]) > 1:
        label = _ITEMS.get(field, f"Each item in “{field}”")
    return BadInput(f"{label} {complaint(error)}.", field)
