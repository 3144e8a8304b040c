import pytest

from tests.cast import Table

pytest_plugins = ["tests.live"]


@pytest.fixture
def table(db):
    """A campaign on the default rules, with real dice allowed so that tests choose the faces."""
    return Table(table_dice=True)
