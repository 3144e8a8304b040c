"""Pieces of the sentences that players read: numbers, lists and validation errors."""

from pydantic_core import ErrorDetails


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def first_few(names: list[str], most: int) -> str:
    more = f" and {len(names) - most:,} more" if names[most:] else ""
    return ", ".join(names[:most]) + more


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
    "tuple_type": "must be a list",
    "too_short": "is too short: the least is {min_length:,} items",
    "dict_type": "must be an object of named fields",
    "model_type": "must be an object of named fields",
    "model_attributes_type": "must be an object of named fields",
    "string_pattern_mismatch": "must be short, and made of small letters (a to z) and digits",
    "union_tag_invalid": "must have one of these methods: {expected_tags}",
    "union_tag_not_found": "must have a method",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "value_error": "{error}",
}


def complaint(error: ErrorDetails) -> str:
    return _COMPLAINTS.get(error["type"], "is not valid").format(**error.get("ctx", {}))
