import pytest

from tests.cast import Table


@pytest.fixture
def fated(db):
    """Like `table`, with fate points on."""
    return Table(table_dice=True, fate=True)
