"""Reading a ruleset that someone wrote, and telling them what is wrong with it."""

from collections.abc import Callable, Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rolls.errors import BadInput
from rolls.i18n import _
from rolls.messages import complaint_about
from rolls.ruleset import Ruleset, format1
from rolls.ruleset.labels import label_of_path
from rolls.ruleset.parts import Misfit

Labeller = Callable[[list[str]], str]


def read_ruleset(data: object, label_of: Labeller = label_of_path) -> Ruleset:
    if not isinstance(data, Mapping):
        raise BadInput(_("A ruleset must be an object of named fields."))
    try:
        return Ruleset.model_validate(data)
    except ValidationError as invalid:
        raise _first_fault(invalid, data, label_of) from None


def _first_fault(invalid: ValidationError, data: format1.Document, label_of: Labeller) -> BadInput:
    """`field` is its dotted path, with lists counted from 0: `skills.3.name`."""
    error = invalid.errors()[0]
    path = format1.as_written(data, _path(error))
    label = label_of(path)
    if error["type"] == "extra_forbidden":
        problem = _("{label} is no part of a ruleset.", label=label)
    else:
        problem = complaint_about(label, error)
    return BadInput(problem, ".".join(path) or None)


def _path(error: ErrorDetails) -> list[str]:
    path = [repr(step).strip("'\"")[:40] for step in error["loc"]]
    if path[:2] == ["generation", "abilities"]:
        # Pydantic puts the generation method here, as though it were a field.
        del path[2:3]
    cause = error.get("ctx", {}).get("error")
    return path + cause.path.split(".") if isinstance(cause, Misfit) else path
