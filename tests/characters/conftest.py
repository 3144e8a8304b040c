import pytest

from tests.cast import Table
from tests.characters.games import Sink
from tests.rolls.sink import sink as sink_rules


@pytest.fixture
def fated(db):
    """Like `table`, with fate points on."""
    return Table(table_dice=True, fate=True)


@pytest.fixture
def sink(db):
    """A table that plays with every mechanism."""
    return Sink(sink_rules(), table_dice=True)
