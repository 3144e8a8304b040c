"""Deleting any number of rows without keeping other writers waiting."""

import time
from typing import Any

from django.db import models
from django.db.models import QuerySet

ROWS_AT_ONCE = 250


def delete_in_batches(rows: QuerySet[Any]) -> None:
    """Like `delete`, in many short transactions. Call it outside any other.

    A row goes after all that cascades from it, so a second call finishes one that was cut short.
    """
    _delete(rows, provided=rows)


def _delete(rows: QuerySet[Any], provided: QuerySet[Any]) -> None:
    """The search takes no lock. A row that it found goes if it is still among `provided`."""
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        for relation in _cascades(rows.model):
            every = relation.field.model._base_manager.all()
            _delete(every.filter(**{f"{relation.field.name}__in": ids}), provided=every)
        began = time.monotonic()
        provided.filter(pk__in=ids).only("pk").delete()
        # Leaves the write lock to others for at least half of the time.
        time.sleep(time.monotonic() - began)


def _cascades(model: type[models.Model]) -> list[models.ForeignObjectRel]:
    return [
        field
        for field in model._meta.get_fields(include_hidden=True)
        if isinstance(field, models.ForeignObjectRel) and field.on_delete is models.CASCADE
    ]
