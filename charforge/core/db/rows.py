"""Storing and loading rows, without the ORM's work for features that our models do not use."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Self, TypeVar

from django.db import connections, models
from django.db.models.base import ModelState
from pydantic_core import from_json, to_json

Plain = tuple[int | str, ...]
AModel = TypeVar("AModel", bound=models.Model)

_NEED_NO_ADAPTER = (int, str, bool, float, type(None))


class QuickModel(models.Model):
    """For the models that every request loads. Sends no `pre_init` or `post_init` as it does."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        loaded = cls.__new__(cls)
        vars(loaded).update(zip(field_names, values, strict=True), _state=ModelState())
        loaded._state.adding, loaded._state.db = False, db
        return loaded


class QuickEncoder(json.JSONEncoder):
    def encode(self, o: Any) -> str:
        return to_json(o).decode()


class QuickDecoder(json.JSONDecoder):
    def __init__(self) -> None:
        """Django makes one for each value, and the standard scanner is slow to build."""

    def decode(self, s: str, *_: Any) -> Any:
        return from_json(s)


def insert(instances: list[AModel]) -> list[AModel]:
    """As `bulk_create`, which would take longer over the SQL for one row than SQLite does."""
    if len(instances) != 1:
        return type(instances[0])._default_manager.bulk_create(instances) if instances else []
    [instance], connection = instances, connections["default"]
    fields, sql = _insertion(type(instance))
    values = [
        value
        if type(value := getattr(instance, field.attname)) in _NEED_NO_ADAPTER
        else field.get_db_prep_save(value, connection)
        for field in fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        [(instance.pk,)] = cursor.fetchall()
    instance._state.adding, instance._state.db = False, connection.alias
    return instances


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Sequence[Plain]) -> None:
    """For many small rows, where making an instance of each would cost more than storing it."""
    if rows:
        with connections["default"].cursor() as cursor:
            cursor.executemany(_insert_sql(model, *names), rows)


@cache
def _insertion(model: type[models.Model]) -> tuple[list["models.Field[Any, Any]"], str]:
    fields = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    sql = _insert_sql(model, *(field.name for field in fields))
    return fields, f'{sql} RETURNING "{model._meta.pk.column}"'


@cache
def _insert_sql(model: type[models.Model], *names: str) -> str:
    columns = {field.name: f'"{field.column}"' for field in model._meta.concrete_fields}
    listed, blanks = ", ".join(columns[name] for name in names), ", ".join(["%s"] * len(names))
    return f'INSERT INTO "{model._meta.db_table}" ({listed}) VALUES ({blanks})'
