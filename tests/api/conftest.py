import pytest

from tests.api.client import Api


@pytest.fixture
def anyone(db):
    return Api()


@pytest.fixture
def gm(table):
    return Api.of(table.gm)


@pytest.fixture
def owner(table):
    return Api.of(table.owner)


@pytest.fixture
def teammate(table):
    return Api.of(table.teammate)


@pytest.fixture
def campaign(table):
    return f"campaigns/{table.id}/"


@pytest.fixture
def ilse(table):
    """The path of the owner's character: every score and hit points 10, and 100 gold."""
    return f"characters/{table.ilse}/"
