"""Random actions of every kind, undo included, on every preset."""

import pytest

from rolls.presets import SLUGS, preset
from tests.characters.games import played
from tests.rolls.sink import sink


@pytest.mark.parametrize("slug", SLUGS)
def test_the_log_adds_up_and_an_undo_restores_the_sheet(db, monkeypatch, slug):
    reached = played(preset(slug), 100, monkeypatch)
    assert reached["undo", "check"] + reached["undo", "adjustment"]


def test_so_it_does_with_every_mechanism_at_once(db, monkeypatch):
    reached = played(sink(), 100, monkeypatch)
    kinds = "check push spend opposed damage condition rest power table level undo"
    assert {kind for kind, _undid in reached} >= set(kinds.split())
