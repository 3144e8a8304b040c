"""Numbers, lists and validation errors, as players read them."""

from collections.abc import Iterable

from pydantic_core import ErrorDetails

from rolls.i18n import _, gettext_noop, ngettext


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    """For the command line, which is in English."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(names: Iterable[str]) -> str:
    # Translators: what stands between the items of a list.
    return _(", ").join(names)


class Complaint(ValueError):
    """Raised by a validator, which does not know what the reader calls the `{field}`."""

    def __init__(self, message: str, **values: object) -> None:
        self.message, self.values = message, values
        super().__init__(message)

    def about(self, field: str) -> str:
        return _(self.message, field=field, **self.values)


NOT_WHOLE = gettext_noop("{field} must be a whole number.")
_NOT_BOOLEAN = gettext_noop("{field} must be true or false.")
_NOT_LIST = gettext_noop("{field} must be a list.")
_NOT_OBJECT = gettext_noop("{field} must be an object of named fields.")
_COMPLAINTS = {
    "missing": gettext_noop("{field} is missing."),
    "extra_forbidden": gettext_noop("{field} is not a field of this request."),
    "string_type": gettext_noop("{field} must be text."),
    "string_unicode": gettext_noop("{field} holds a character that cannot be read."),
    "string_too_short": gettext_noop("{field} cannot be empty."),
    "int_type": NOT_WHOLE,
    "int_parsing": NOT_WHOLE,
    "int_from_float": NOT_WHOLE,
    "finite_number": NOT_WHOLE,
    "int_parsing_size": gettext_noop("{field} is far too large."),
    "greater_than_equal": gettext_noop("{field} must be {ge:,} or more."),
    "less_than_equal": gettext_noop("{field} must be {le:,} or less."),
    "bool_type": _NOT_BOOLEAN,
    "bool_parsing": _NOT_BOOLEAN,
    "list_type": _NOT_LIST,
    "tuple_type": _NOT_LIST,
    "dict_type": _NOT_OBJECT,
    "model_type": _NOT_OBJECT,
    "model_attributes_type": _NOT_OBJECT,
    "string_pattern_mismatch": gettext_noop(
        "{field} must be short, and made of small letters (a to z) and digits."
    ),
    "union_tag_invalid": gettext_noop("{field} must have one of these methods: {expected_tags}."),
    "union_tag_not_found": gettext_noop("{field} must have a method."),
}


def complaint_about(field: str, error: ErrorDetails) -> str:
    """A whole sentence. `field` is the translated label of what is at fault."""
    context = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return _validators_complaint(field, context["error"])
        case "literal_error" | "enum":
            return _choice_complaint(field, context["expected"])
        case "string_too_long":
            return ngettext(
                "{field} is too long: the most is {count:,} character.",
                "{field} is too long: the most is {count:,} characters.",
                context["max_length"],
                field=field,
            )
        case "too_long":
            return ngettext(
                "{field} is too long: the most is {count:,} item.",
                "{field} is too long: the most is {count:,} items.",
                context["max_length"],
                field=field,
            )
        case "too_short":
            return ngettext(
                "{field} is too short: the least is {count:,} item.",
                "{field} is too short: the least is {count:,} items.",
                context["min_length"],
                field=field,
            )
        case kind if kind in _COMPLAINTS:
            return _(_COMPLAINTS[kind], field=field, **context)
    return _("{field} is not valid.", field=field)


def _validators_complaint(field: str, cause: ValueError) -> str:
    if isinstance(cause, Complaint):
        return cause.about(field)
    return _("{field}: {sentence}", field=field, sentence=cause)


def _choice_complaint(field: str, expected: str) -> str:
    # Pydantic gives the choices only as English: 'a', 'b' or 'c'.
    others, has_others, last = expected.rpartition(" or ")
    if has_others:
        return _("{field} must be {choices} or {last}.", field=field, choices=others, last=last)
    return _("{field} must be {choice}.", field=field, choice=last)
