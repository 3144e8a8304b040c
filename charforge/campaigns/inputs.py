"""Orders: typed, validated input, read the same way from a form and from JSON."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from rolls.errors import BadInput

# Control characters, lone surrogates, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e]")


def _printable(text: str) -> str:
    if found := _UNPRINTABLE.search(text):
        raise ValueError(f"holds a character that cannot be shown (U+{ord(found[0]):04X})")
    return text


def _one_line(value: object) -> object:
    if not isinstance(value, str):
        return value
    line = _printable(unicodedata.normalize("NFC", " ".join(value.split())))
    is_invisible = all(unicodedata.category(each) in ("Cf", "Zs") for each in line)
    return "" if is_invisible else line


def _paragraphs(value: object) -> object:
    return _printable(re.sub("\r\n?", "\n", value)) if isinstance(value, str) else value


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    if isinstance(value, str):
        # As people type them: a typographic minus, and thousands as the pages print them.
        return re.sub(r"(?<=\d),(?=\d{3}\b)", "", value.replace("−", "-"))
    return value


# List these after a Field's bounds, which then reach the JSON Schema too.
ONE_LINE = BeforeValidator(_one_line)
NUMBER = BeforeValidator(_number)

Name = Annotated[str, Field(min_length=1, max_length=80), ONE_LINE]
Label = Annotated[str, Field(max_length=80), ONE_LINE]
Key = Annotated[str, Field(min_length=1, max_length=90), ONE_LINE]
Reason = Annotated[str, Field(max_length=200), ONE_LINE]
Paragraphs = Annotated[str, Field(max_length=20_000), BeforeValidator(_paragraphs)]
Count = Annotated[int, Field(ge=0, le=1_000_000_000), NUMBER]


class Order(BaseModel):
    # A misspelt field is an error: ignoring `modifer` would make the wrong roll for good.
    model_config = ConfigDict(frozen=True, extra="forbid")


AnOrder = TypeVar("AnOrder", bound=Order)

_ITEMS = {"dice": "Each die"}
_COMPLAINTS = {
    "missing": "is missing",
    "extra_forbidden": "is not a field of this request",
    "string_type": "must be text",
    "string_too_short": "cannot be empty",
    "string_too_long": "is too long: the most is {max_length:,} characters",
    "too_long": "is too long: the most is {max_length:,} items",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "finite_number": "must be a whole number",
    "int_parsing_size": "is far too large",
    "greater_than_equal": "must be {ge:,} or more",
    "less_than_equal": "must be {le:,} or less",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "list_type": "must be a list",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "value_error": "{error}",
}


def read_order(kind: type[AnOrder], data: object) -> AnOrder:
    if not isinstance(data, Mapping):
        raise BadInput("The request must be an object of named fields.")
    try:
        return kind.model_validate(data)
    except ValidationError as invalid:
        raise _explained(kind, invalid.errors()[0]) from None


def _explained(kind: type[Order], error: ErrorDetails) -> BadInput:
    if not error["loc"]:
        return BadInput(f"The request cannot be read: {error['msg']}.")
    field = str(error["loc"][0])
    if known := kind.model_fields.get(field):
        label = known.title or field.replace("_", " ").capitalize()
    else:
        label = f"“{field[:40]}”"
    if len(error["loc"]) > 1:
        label = _ITEMS.get(field, f"Each item in “{field}”")
    context: dict[str, Any] = error.get("ctx", {})
    complaint = _COMPLAINTS.get(error["type"], "is not valid").format(**context)
    return BadInput(f"{label} {complaint}.", field)
