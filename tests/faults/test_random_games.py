"""Random actions of every kind, undo included, on every preset."""

import pytest

from rolls.presets import SLUGS, preset
from tests.characters.games import played


@pytest.mark.parametrize("slug", SLUGS)
def test_the_log_adds_up_and_an_undo_restores_the_sheet(db, monkeypatch, slug):
    reached = played(preset(slug), 100, monkeypatch)
    assert reached["undo", "check"] + reached["undo", "adjustment"]
