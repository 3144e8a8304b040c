from datetime import UTC, datetime

from charforge.campaigns.models import Seat
from charforge.characters.models import Entry
from charforge.core.db.rows import insert

NOON = datetime(2026, 3, 4, 12, 0, 0, 5, UTC)


def test_a_row_stored_alone_reads_back_as_one_stored_in_bulk(table):
    detail = {"text": 'Żar "🎲" \\ %s', "chance": 0.1 + 0.2, "none": None, "faces": [1, [2]]}

    def note():
        given = {"at": NOON, "by_gm": True, "advancement": False, "adventure": 1, "detail": detail}
        return Entry(campaign=table.gm.campaign, seat=table.gm, **given)

    stored = insert([note()]) + insert([note(), note()]) + insert([])

    found = Entry.objects.filter(pk__in=[each.pk for each in stored])
    assert list(found.values_list("at", "by_gm", "detail")) == [(NOON, True, detail)] * 3


def test_a_quickly_loaded_model_saves_in_place_and_fetches_what_was_deferred(table):
    seat = Seat.objects.only("name").get(pk=table.owner.pk)
    seat.name = "Marah"
    seat.save()

    assert (seat.is_gm, seat.campaign.name) == (False, "Salt & Iron")
    assert list(seat.campaign.seats.order_by("pk").values_list("name")) == [("GM",), ("Marah",)]
