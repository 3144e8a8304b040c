from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.responses import Created, Ok
from charforge.api.serializers.campaigns import EndedAdventure
from charforge.api.serializers.lists import Listing, whole
from charforge.api.views.base import BaseCampaignViewSet
from charforge.characters import inputs
from charforge.characters.queries.recap import Recap, recap
from charforge.characters.queries.review import Review, review_adventure
from charforge.characters.services import adventures


class AdventureViewSet(BaseCampaignViewSet):
    @action(detail=True, url_path="review")
    def read_review(self, request: Request) -> Ok[Review]:
        """Look over the ticks and gold of the adventure in play (GM)"""
        return Ok(review_adventure(self.seat))

    @action(["post"], detail=True, url_path="end-adventure")
    def end_adventure(self, request: Request, params: inputs.EndAdventureInput) -> Created[Recap]:
        """End the adventure, with its rewards (GM)"""
        number = int(self.perform(adventures.end_adventure, params))
        return Created(recap(self.seat, number))

    @action(detail=True, url_path="adventures")
    def list_adventures(self, request: Request) -> Ok[Listing[EndedAdventure]]:
        """List the adventures that have ended, newest first"""
        ended = self.seat.campaign.adventures.order_by("-number")
        return Ok(whole(ended.values("number", "title", "ended_at")))

    @action(detail=True, url_path="adventures/<number:number>")
    def read_recap(self, request: Request, number: int) -> Ok[Recap]:
        """Read what everyone earned from an adventure, and what rose"""
        return Ok(recap(self.seat, number))
