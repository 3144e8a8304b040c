import pytest

from tests.web.visitor import Visitor, character_page


@pytest.fixture
def stranger(db):
    return Visitor()


@pytest.fixture
def gm(table):
    return Visitor(table.gm)


@pytest.fixture
def owner(table):
    return Visitor(table.owner)


@pytest.fixture
def teammate(table):
    return Visitor(table.teammate)


@pytest.fixture
def ilse(table):
    """The address of the owner's sheet."""
    return character_page(table.ilse)
