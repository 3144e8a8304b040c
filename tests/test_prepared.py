import pytest
from django.db import connections
from django.db.models import F

from charforge.campaigns.models import Seat
from charforge.characters.models import Entry
from charforge.core.db.prepared import PreparedUpdate, prepared
from tests.cast import fresh

built = []


@prepared
def seats_named(name, ids, *, gms):
    built.append(gms)
    return Seat.objects.select_related("campaign").filter(name=name, pk__in=ids, is_gm=gms)


@PreparedUpdate
def grant(seat, rolls):
    return Seat.objects.filter(pk=seat), {"rolls_granted": F("rolls_granted") + rolls}


def test_each_run_has_its_own_arguments_and_fresh_rows(table):
    mara, tomek = table.owner, table.teammate

    assert seats_named("Mara", [mara.pk], gms=False) == [mara]
    assert seats_named("Mara", [tomek.pk], gms=False) == []
    assert (grant(tomek.pk, 2), grant(tomek.pk, 3), grant(0, 1)) == (1, 1, 0)

    [found] = seats_named("Tomek", [tomek.pk], gms=False)
    assert (found.rolls_granted, found.joined_at) == (5, tomek.joined_at)
    assert found.campaign.name == "Salt & Iron"


def test_a_query_is_built_once_for_each_shape(table):
    vars(connections["default"]).pop("plans", None)
    built.clear()

    found = [seats_named("GM", [table.gm.pk], gms=gms) for gms in (True, False, True, False)]

    assert found == [[table.gm], [], [table.gm], []]
    assert built == [True, False]


def test_lists_of_any_length_work_and_text_stays_text(table):
    odd = table.join("%s'; --")

    assert seats_named(odd.name, [], gms=False) == []
    assert seats_named(odd.name, [odd.pk], gms=False) == [odd]
    assert seats_named(odd.name, [table.gm.pk, odd.pk], gms=False) == [odd]


def test_many_updates_are_one_statement(table, django_assert_num_queries):
    mara, tomek = table.owner, table.teammate

    with django_assert_num_queries(1):
        assert (grant.many([(mara.pk, 1), (0, 1), (tomek.pk, 4)]), grant.many([])) == (2, 0)

    assert (fresh(mara).rolls_granted, fresh(tomek).rolls_granted) == (1, 4)


@pytest.mark.parametrize(
    "shaped",
    [
        lambda rows: rows.values("at", "secret", "rolls", owner=F("character__name")),
        lambda rows: rows.values_list("detail", "undone_by__secret", "seat__campaign__deleted_at"),
        lambda rows: rows.values_list("at", flat=True),
    ],
)
def test_rows_come_as_the_queryset_itself_gives_them(table, shaped):
    table.undo(table.check("riding", 1))

    def log(campaign):
        return shaped(Entry.objects.filter(campaign=campaign).order_by("pk"))

    assert prepared(log)(table.gm.campaign_id) == list(log(table.gm.campaign_id))
