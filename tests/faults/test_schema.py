"""schemathesis drives every operation as a GM, in process, so that no Discord sender runs."""

import json
import os
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pytest
import schemathesis
from django.core import signals
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from charforge.api.docs import openapi_schema
from charforge.wsgi import application
from tests.api.client import ROOT
from tests.api.sweep import ENDPOINTS
from tests.safety.asking import ROWS
from tests.safety.conftest import asker, world  # noqa: F401
from tests.safety.world import rolled_back

pytestmark = [pytest.mark.django_db, pytest.mark.xdist_group("schema")]

EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "6"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def schema():
    loaded = schemathesis.openapi.from_dict(json.loads(json.dumps(openapi_schema())))
    loaded.app = application
    # As Django's test client does, or each request would close the world's transaction.
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    statuses = loaded.statuses = Counter()
    yield loaded
    print(f"\n{statuses.total():,} requests: {sorted(statuses.items())}")
    for signal in ends:
        signal.connect(close_old_connections)


def make_real(case, row, values):
    """Put the row's own fields among the generated ones, to get past the first refusal."""
    if isinstance(case.body, dict):
        plain = (word.split("=") for word in row.words if "=" in word and "@" not in word)
        case.body |= {name: value.format_map(values) for name, value in plain}
    if isinstance(case.query, dict):
        case.query |= dict(parse_qsl(urlsplit(row.path).query))


@pytest.mark.parametrize("endpoint", ENDPOINTS, ids=lambda endpoint: endpoint.name)
def test_no_request_gets_a_500_or_an_answer_that_the_schema_lacks(schema, asker, endpoint):  # noqa: F811
    operation = schema.find_operation_by_id(endpoint.name)
    route = ROOT[1:] + endpoint.path
    row = next(row for row in ROWS if (row.match.route, row.method) == (route, endpoint.method))
    values = asker.world.values
    ids = row._replace(path=row.path.format_map(values)).match.kwargs
    # schemathesis does not unzip an answer that it gets in process.
    headers = {"Authorization": f"Bearer {asker.world.keys['gm']}", "Accept-Encoding": "identity"}
    modes = list(schemathesis.GenerationMode)[: 2 if endpoint.takes else 1]
    asker.prepare(row)

    @seed(6)
    @settings(
        max_examples=EXAMPLES if endpoint.takes else min(EXAMPLES, 3),
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes), st.booleans())
    def probe(case, is_real):
        case.path_parameters = dict(ids)
        if is_real:
            make_real(case, row, values)
        with rolled_back():
            response = case.call(headers=headers)
        schema.statuses[response.status_code] += 1
        case.validate_response(response, checks=CHECKS)

    probe()
