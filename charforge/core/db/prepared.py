"""Queries that the ORM turns into SQL once, and that then run many times.

Building a queryset and compiling it takes ten times as long as SQLite takes to answer it. A
function decorated here is called once for each shape, with placeholders for its positional
arguments. So it may only pass those on to the ORM, and must branch on keyword arguments alone.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import connections, models
from django.db.models import QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ValuesIterable,
    ValuesListIterable,
    get_related_populators,
)
from django.db.models.sql import UpdateQuery

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Update = tuple[QuerySet[Any], Mapping[str, object]]
Plan = Callable[[Any], Any]

_MOST_PLANS = 256
_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    float: models.FloatField(),
    str: models.TextField(),
}


class _Placeholder(models.Expression):
    def __init__(self, position: int, kind: type) -> None:
        super().__init__(output_field=_FIELDS[kind])
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(
    build: Callable[Arguments, QuerySet[Any, Row]],
) -> Callable[Arguments, list[Row]]:
    @wraps(build)
    def run(*args: Any, **shape: Any) -> list[Row]:
        # A list for `__in` is worth a plan only in the common case, where it holds one id.
        if any(type(each) is list and len(each) != 1 for each in args):
            return list(build(*args, **shape))
        values = [each[0] if type(each) is list else each for each in args]
        rows: list[Row] = _plan(build, _select_plan, values, shape)(values)
        return rows

    return run


class PreparedUpdate(Generic[Arguments]):
    """`build` gives the rows and their new values. The result is how many rows there were."""

    def __init__(self, build: Callable[Arguments, Update]) -> None:
        self._build = build

    def __call__(self, *args: Arguments.args, **shape: Arguments.kwargs) -> int:
        return self.many([args], **shape)

    def many(self, calls: Sequence[Sequence[object]], **shape: Any) -> int:
        """One statement, run for each list of positional arguments."""
        return int(_plan(self._build, _update_plan, calls[0], shape)(calls)) if calls else 0


def _plan(
    build: Callable[..., Any],
    compile_plan: Callable[[Any], Plan],
    values: Sequence[object],
    shape: Mapping[str, Hashable],
) -> Plan:
    key = (build, *map(type, values), *shape.items())
    # A plan holds its connection, which belongs to one thread.
    plans: dict[Hashable, Plan] = vars(connections["default"]).setdefault("plans", {})
    if (plan := plans.get(key)) is None:
        if len(plans) >= _MOST_PLANS:
            plans.clear()
        blanks = [_Placeholder(position, type(each)) for position, each in enumerate(values)]
        plan = plans[key] = compile_plan(build(*blanks, **shape))
    return plan


def _bound(params: Iterable[object], values: Sequence[object]) -> list[object]:
    return [values[each.position] if type(each) is _Placeholder else each for each in params]


def _select_plan(queryset: Any) -> Plan:
    compiler = queryset.query.get_compiler(using=queryset.db)
    sql, params = compiler.as_sql()
    converters = compiler.get_converters([column for column, _, _ in compiler.select])
    connection, shaped = compiler.connection, _shaper(queryset, compiler)

    def run(values: list[object]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql, _bound(params, values))
            rows = cursor.fetchall()
        return shaped(compiler.apply_converters(rows, converters) if converters else rows)

    return run


def _shaper(queryset: Any, compiler: Any) -> Callable[[Iterable[Any]], list[Any]]:
    """Makes of the database's rows what the queryset itself would have."""
    if queryset._iterable_class is ValuesListIterable:
        return lambda rows: list(map(tuple, rows))
    if queryset._iterable_class is FlatValuesListIterable:
        return lambda rows: [row[0] for row in rows]
    if queryset._iterable_class is ValuesIterable:
        names = list(queryset.query.selected)
        return lambda rows: [dict(zip(names, row, strict=True)) for row in rows]
    places = compiler.klass_info["select_fields"]
    own = [compiler.select[place][0].target.attname for place in places]
    related = get_related_populators(compiler.klass_info, compiler.select, compiler.using)

    def instance(row: Sequence[Any]) -> models.Model:
        made: models.Model = compiler.query.model.from_db(compiler.using, own, row[: len(own)])
        for each in related:
            each.populate(row, made)
        return made

    return lambda rows: list(map(instance, rows))


def _update_plan(update: Update) -> Plan:
    rows, new_values = update
    query: Any = rows.query.chain(UpdateQuery)
    query.add_update_values(new_values)
    compiler = query.get_compiler(using=rows.db)
    sql, params = compiler.as_sql()

    def run(calls: Sequence[Sequence[object]]) -> int:
        with compiler.connection.cursor() as cursor:
            cursor.executemany(sql, [_bound(params, values) for values in calls])
            return int(cursor.rowcount)

    return run
