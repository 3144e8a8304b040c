"""Queries that the ORM turns into SQL once, and that then run many times.

Building a queryset and compiling it takes ten times as long as SQLite takes to answer it. A
function decorated here is called once for each shape, with placeholders for its positional
arguments. So it may only pass those on to the ORM, and must branch on keyword arguments alone.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections, models
from django.db.models import QuerySet
from django.db.models.sql import UpdateQuery

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Update = tuple[QuerySet[Any], Mapping[str, object]]
Plain = tuple[int | str, ...]
Plan = Callable[[list[object]], Any]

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
    return _planned(build, _select_plan, list)


def prepared_update(build: Callable[Arguments, Update]) -> Callable[Arguments, int]:
    """`build` gives the rows and their new values. The result is how many rows there were."""
    return _planned(build, _update_plan, lambda update: update[0].update(**update[1]))


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Sequence[Plain]) -> None:
    """For many small rows, where making an instance of each would cost more than storing it."""
    if not rows:
        return
    connection = connections["default"]
    quote = connection.ops.quote_name
    columns = {field.name: field.column for field in model._meta.concrete_fields}
    listed = ", ".join(quote(str(columns[name])) for name in names)
    blanks = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        table = quote(model._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({listed}) VALUES ({blanks})", rows)


def _planned(
    build: Callable[..., Any], plan: Callable[[Any], Plan], directly: Callable[[Any], Any]
) -> Callable[..., Any]:
    @wraps(build)
    def run(*args: Any, **shape: Hashable) -> Any:
        # A list for `__in` is worth a plan only in the common case, where it holds one id.
        if any(type(each) is list and len(each) != 1 for each in args):
            return directly(build(*args, **shape))
        values = [each[0] if type(each) is list else each for each in args]
        key = (build, *map(type, values), *shape.items())
        # A plan holds its connection, which belongs to one thread.
        plans: dict[Hashable, Plan] = vars(connections["default"]).setdefault("plans", {})
        if key not in plans:
            if len(plans) >= _MOST_PLANS:
                plans.clear()
            blanks = [_Placeholder(position, type(each)) for position, each in enumerate(values)]
            plans[key] = plan(build(*blanks, **shape))
        return plans[key](values)

    return run


def _bound(params: Iterable[object], values: list[object]) -> list[object]:
    return [values[each.position] if type(each) is _Placeholder else each for each in params]


def _select_plan(queryset: Any) -> Plan:
    """The queryset still makes its own rows or instances, from a compiler that has its SQL."""
    compiler = queryset.query.get_compiler(using=queryset.db)
    sql, params = compiler.as_sql()
    converters = compiler.get_converters([column for column, _, _ in compiler.select])
    compiler.get_converters = lambda columns: converters
    queryset.query.get_compiler = lambda *args, **kwargs: compiler

    def run(values: list[object]) -> list[Any]:
        compiler.as_sql = lambda: (sql, _bound(params, values))
        return list(queryset._iterable_class(queryset))

    return run


def _update_plan(update: Update) -> Plan:
    rows, new_values = update
    query: Any = rows.query.chain(UpdateQuery)
    query.add_update_values(new_values)
    sql, params = query.get_compiler(using=rows.db).as_sql()

    def run(values: list[object]) -> int:
        with connections[rows.db].cursor() as cursor:
            cursor.execute(sql, _bound(params, values))  # type: ignore[arg-type]
            return int(cursor.rowcount)

    return run
