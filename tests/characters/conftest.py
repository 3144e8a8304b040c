from functools import cached_property
from typing import get_type_hints

import pytest

from charforge.characters import inputs
from charforge.characters.services import creation, first_choices
from tests.cast import TEN, Table, character, fresh
from tests.rolls.sink import sink as sink_rules


@pytest.fixture
def fated(db):
    """Like `table`, with fate points on."""
    return Table(table_dice=True, fate=True)


class Sink(Table):
    def act(self, service, who="", by=None, **params):
        """For Ilse unless it says otherwise, or with None for no character. By the GM, likewise."""
        read = get_type_hints(service)["params"](**params)
        subject = [] if who is None else [who or self.ilse]
        return service(fresh(by or self.gm), *subject, read)

    def newcomer(self, seat=None):
        """Both abilities are 50, and no choice is made yet."""
        params = inputs.NewCharacterInput(name="Bran" if seat is None else "Ilse", dice=TEN * 2)
        return creation.roll_character(seat or self.teammate, params)

    def item(self, name):
        return character(self.ilse).items.get(name=name).public_id

    @cached_property
    def ilse(self):
        """A porter with a club and 12 hit points, who spent no points."""
        made = self.newcomer(self.owner)
        self.act(first_choices.choose_row, made, table="trade", row="porter")
        self.act(first_choices.spend_points, made, finish=True)
        return made


@pytest.fixture
def sink(db):
    """A table that plays with every mechanism."""
    return Sink(sink_rules(), table_dice=True)
