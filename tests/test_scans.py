"""What holds the write lock reads no other campaign's rows, as the database's own plans show."""

import re

import pytest
from django.apps import apps
from django.db import connection

from charforge.campaigns import idempotency
from charforge.campaigns.services import credentials, lifecycle, seats

FOREIGN_KEYS = [
    field
    for model in apps.get_models()
    for field in model._meta.concrete_fields
    if field.is_relation
]


def scans(sql, params):
    """The steps of its plan that read a whole table or a whole index."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params)
            return [row[-1] for row in cursor.fetchall() if row[-1].startswith("SCAN")]
        # Or it would rightly scan tables as small as these.
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"EXPLAIN {sql}", params)
        steps = "\n".join(row[0] for row in cursor.fetchall()).split("->")
    reads = [step for step in steps if re.search(r"(Seq|Index|Index Only) Scan", step)]
    return [step for step in reads if "Index Cond" not in step]


@pytest.mark.parametrize("key", FOREIGN_KEYS, ids=str)
def test_a_foreign_key_has_an_index(db, key):
    assert scans(f"SELECT 1 FROM {key.model._meta.db_table} WHERE {key.column} = %s", [1]) == []


@pytest.mark.parametrize(
    "write",
    [
        lambda table: seats.remove(table.gm, table.owner.public_id),
        lambda table: seats.new_personal_link(table.gm, table.owner.public_id),
        lambda table: lifecycle.purge(table.gm.campaign_id),
        lambda table: idempotency.delete_old_records(),
    ],
    ids=["removal", "new link", "purge", "old records"],
)
def test_ending_things_scans_nothing(table, write):
    credentials.issue_key(table.owner)
    table.undo(table.check("climbing", 1))
    sent = []

    def note(execute, sql, params, many, context):
        sent.append((sql, params[0] if many else params))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        write(table)

    queries = [each for each in sent if each[0].startswith(("SELECT", "UPDATE", "DELETE"))]
    assert queries
    # Announcing a write reads only the last row of that index.
    assert [step for x in queries for step in scans(*x) if "last_write" not in step] == []
