"""Faults against the real server, with several workers, on both databases."""

import pytest

from tests import postgres
from tests.live import Server, needs

WORKERS = ("--workers", "3")
# Each test process takes one database, and so starts its servers once.
DATABASES = [
    pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ("sqlite", "postgresql")
]


@pytest.fixture(scope="session")
def cluster():
    needs(postgres.program("initdb"), "PostgreSQL is not installed.")
    with postgres.Cluster() as running:
        yield running


@pytest.fixture(scope="session", params=DATABASES)
def database(request):
    return request.param


@pytest.fixture(scope="session")
def server_on(request):
    """`server_on("sqlite", folder)`: a server that is yet to be started, on a new database."""

    def make(database, folder, *, options=WORKERS, **env):
        url = ""
        if database == "postgresql":
            url = postgres.database_for(request.getfixturevalue("cluster").url, folder)
        # One address plays for a whole crowd here.
        env = {"DATABASE_URL": url, "CHARFORGE_RATE_LIMITS": "off", **env}
        return Server(folder, *options, **env)

    return make
