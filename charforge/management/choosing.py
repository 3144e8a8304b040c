"""Finding the campaign or the GM that a host names on the command line."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.management import CommandError

from charforge.campaigns.models import Campaign, Seat
from charforge.campaigns.services.lifecycle import kept_campaigns
from charforge.management.listing import as_text
from rolls.text import unaccented

Named = TypeVar("Named", Campaign, Seat)

_MOST_LISTED = 30


def choose_campaign(wanted: str) -> Campaign:
    return _choose(list(kept_campaigns().order_by("-pk")), wanted, "campaign")


def choose_gm(campaign: Campaign, wanted: str | None) -> Seat:
    gms = list(campaign.seats.filter(is_gm=True, status=Seat.Status.SEATED).order_by("pk"))
    if wanted:
        return _choose(gms, wanted, "GM")
    if len(gms) > 1:
        # Guessing would sign out a GM who has lost nothing.
        raise CommandError(f"{campaign.name} has several GMs. Name one with --gm:{_listed(gms)}")
    return gms[0]


def _choose(candidates: Sequence[Named], wanted: str, noun: str) -> Named:
    by_id = [each for each in candidates if each.public_id == wanted]
    matches = by_id or [each for each in candidates if each.name.casefold() == wanted.casefold()]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise CommandError(f"Several {noun}s are called “{wanted}”. Give an id:{_listed(matches)}")
    near = [each for each in candidates if unaccented(wanted) in unaccented(each.name)]
    others = f"Try one of these:{_listed(near or candidates)}" if candidates else "There are none."
    raise CommandError(f"No {noun} has the id or name “{wanted}”. {others}")


def _listed(candidates: Sequence[Named]) -> str:
    lines = [
        f"\n  {each.public_id}  {as_text(_described(each))}" for each in candidates[:_MOST_LISTED]
    ]
    unlisted = len(candidates) - len(lines)
    return "".join(lines) + (f"\n  and {unlisted:,} more" if unlisted else "")


def _described(each: Campaign | Seat) -> str:
    if isinstance(each, Seat):
        return f"{each.name}, joined {each.joined_at:%Y-%m-%d}"
    state = "deleted" if each.deleted_at else f"in adventure {each.adventure}"
    return f"{each.name}, started {each.created_at:%Y-%m-%d}, {state}"
