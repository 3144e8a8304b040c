"""URL converters that let no odd text or huge number reach the database."""

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter


class TokenConverter(StringConverter):
    """Wider than a real id or key, so that a mistyped link gets its own explanation."""

    regex = "[A-Za-z0-9_-]{1,100}"


class NumberConverter(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(TokenConverter, "token")
register_converter(NumberConverter, "number")
