"""Reading a ruleset that someone wrote, and telling them what is wrong with it."""

from collections.abc import Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rolls.errors import BadInput
from rolls.messages import complaint
from rolls.ruleset import Ruleset, format1
from rolls.ruleset.parts import Misfit

_ITEMS = {
    "abilities": "ability",
    "skills": "skill",
    "modifiers": "modifier",
    "aliases": "alias",
    "tracks": "track",
    "awards": "award",
}


def read_ruleset(data: object) -> Ruleset:
    if not isinstance(data, Mapping):
        raise BadInput("A ruleset must be an object of named fields.")
    try:
        return Ruleset.model_validate(data)
    except ValidationError as invalid:
        raise _first_fault(invalid, data) from None


def _first_fault(invalid: ValidationError, data: format1.Document) -> BadInput:
    """`field` is its dotted path, with lists counted from 0: `skills.3.name`."""
    error = invalid.errors()[0]
    path = format1.as_written(data, _path(error))
    problem = complaint(error)
    if error["type"] == "extra_forbidden":
        problem = "is no part of a ruleset"
    # Formulas and misfits are refused in whole sentences; the rest finish the label's.
    ending = f": {problem}" if problem.endswith(".") else f" {problem}."
    return BadInput(_label(path) + ending, ".".join(path) or None)


def _path(error: ErrorDetails) -> list[str]:
    path = [repr(step).strip("'\"")[:40] for step in error["loc"]]
    if path[:2] == ["generation", "abilities"]:
        # Pydantic puts the generation method here, as though it were a field.
        del path[2:3]
    cause = error.get("ctx", {}).get("error")
    return path + cause.path.split(".") if isinstance(cause, Misfit) else path


def _label(path: list[str]) -> str:
    words: list[str] = []
    for step in path:
        if step.isdecimal() and words:
            words[-1] = f"{_ITEMS.get(words[-1], words[-1])} {int(step) + 1}"
        else:
            words.append(step.replace("_", " "))
    return " › ".join(words).capitalize() or "The ruleset"
