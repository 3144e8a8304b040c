"""Inserting many small rows, where making an instance of each would cost more than storing it."""

from collections.abc import Sequence
from functools import cache

from django.db import connection, models

Plain = tuple[int | str, ...]


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Sequence[Plain]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(_insert_sql(model, *names), rows)


@cache
def _insert_sql(model: type[models.Model], *names: str) -> str:
    columns = {field.name: f'"{field.column}"' for field in model._meta.concrete_fields}
    listed, blanks = ", ".join(columns[name] for name in names), ", ".join(["%s"] * len(names))
    return f'INSERT INTO "{model._meta.db_table}" ({listed}) VALUES ({blanks})'
