"""Which state of a campaign a page shows, told without reading what is on it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from charforge.campaigns.models import Campaign
from charforge.characters.models import Character
from charforge.core.db.prepared import prepared

# In a request's environment, where no client can put it: a function that a page then calls with its
# subject and edition, if the reader may see it, instead of rendering.
FOLLOW = "charforge.follow"


class Edition(NamedTuple):
    """Two counts of the writes that a reader may know of.

    A routine write is an open roll or the like: see `KindSpec.routine`. Any other may have changed
    anything, the reader's own access included.
    """

    other: int
    routine: int

    def __str__(self) -> str:
        return f"{self.other}.{self.routine}"


class Subject(NamedTuple):
    """What a page follows. A character's pages take no notice of the others' routine writes."""

    campaign: int
    for_gm: bool
    character: int | None


def edition_of(campaign: Campaign, for_gm: bool, of_character: int | None = None) -> Edition:
    """`of_character` is that character's `routine_writes`."""
    revision = campaign.gm_revision if for_gm else campaign.revision
    routine = campaign.routine_writes
    return Edition(revision - routine, routine if of_character is None else of_character)


def editions_of(campaign_id: int, subjects: Iterable[Subject]) -> dict[Subject, Edition]:
    """Empty if the campaign is gone."""
    counts: dict[int | None, int] = dict(_routine_writes(campaign_id))
    return {
        each: edition_of(campaign, each.for_gm, counts.get(each.character))
        for campaign in _campaign(campaign_id)
        for each in subjects
    }


@prepared
def _campaign(campaign: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign)


@prepared
def _routine_writes(campaign: int) -> QuerySet[Character, tuple[int, int]]:
    return Character.objects.filter(campaign=campaign).values_list("pk", "routine_writes")
