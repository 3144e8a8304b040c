"""Campaigns as a host reads them in a terminal."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from charforge.campaigns.models import Campaign, Seat
from charforge.characters.models import Character, Entry

# The name is last, since it is of any width.
_ROW = "{:16}  {:>9}  {:>10}  {:>5}  {:10}  {:8}  {}"
_HEADINGS = ("ID", "ENTRIES", "CHARACTERS", "SEATS", "LAST PLAY", "STATE", "NAME")


def as_text(name: str) -> str:
    """With whatever a terminal would act on, or would not show, spelt as an escape."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in name)


def with_sizes(campaigns: QuerySet[Campaign]) -> QuerySet[Any]:
    latest = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-pk").values("at")[:1]
    return campaigns.annotate(
        entry_count=_count(Entry.objects.all()),
        character_count=_count(Character.objects.all()),
        seat_count=_count(Seat.objects.exclude(status=Seat.Status.REMOVED)),
        last_play=Subquery(latest),
    )


def _count(rows: QuerySet[Any]) -> Subquery:
    own = rows.filter(campaign=OuterRef("pk")).values("campaign")
    return Subquery(own.annotate(count=Count("*")).values("count"))


def table_of(campaigns: Iterable[Any]) -> str:
    """Takes campaigns `with_sizes`."""
    return "\n".join(_ROW.format(*row) for row in (_HEADINGS, *map(_cells, campaigns)))


def _cells(campaign: Any) -> tuple[str, ...]:
    counts = campaign.entry_count, campaign.character_count, campaign.seat_count
    return (
        campaign.public_id,
        *(f"{count or 0:,}" for count in counts),
        f"{campaign.last_play:%Y-%m-%d}" if campaign.last_play else "never",
        "deleted" if campaign.deleted_at else "archived" if campaign.archived else "open",
        as_text(campaign.name),
    )
