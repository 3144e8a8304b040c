"""Django's conversions of SQL and of values for SQLite, less the work that it repeats."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.db.backends.sqlite3.operations import DatabaseOperations
from django.db.models import BooleanField, DateTimeField
from django.db.models.expressions import Col

# Longer statements are bulk ones, which seldom come twice.
_LONGEST_KEPT = 4000
_convert = SQLiteCursorWrapper.convert_query  # type: ignore[attr-defined]


class Cursor(SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> Any:
        if param_names is None and len(query) <= _LONGEST_KEPT:
            return _converted(query)
        return _convert(self, query, param_names=param_names)


@lru_cache(maxsize=256)
def _converted(query: str) -> Any:
    return _convert(None, query)


class Operations(DatabaseOperations):
    def get_db_converters(self, expression: Any) -> list[Any]:
        # sqlite3 has already read a plain column as the type that it was declared with.
        if isinstance(expression, Col):
            if isinstance(expression.output_field, BooleanField):
                return []
            if isinstance(expression.output_field, DateTimeField):
                return [_in_utc]
        return super().get_db_converters(expression)


def _in_utc(value: datetime | None, *_: object) -> datetime | None:
    return value and value.replace(tzinfo=UTC)
