from charforge.api.callers import Member
from charforge.api.routes import CAMPAIGN, Routes
from charforge.api.serializers.campaigns import EndedAdventure
from charforge.api.serializers.lists import Listing, whole
from charforge.characters import inputs
from charforge.characters.queries.recap import Recap, recap
from charforge.characters.queries.review import Review, review_adventure
from charforge.characters.services import adventures

routes = Routes("Adventures")


@routes.get(CAMPAIGN + "review/")
def read_review(member: Member) -> Review:
    """Look over the ticks and gold of the adventure in play (GM)"""
    return review_adventure(member.seat)


@routes.post(CAMPAIGN + "end-adventure/", status=201)
def end_adventure(member: Member, params: inputs.EndAdventureInput) -> Recap:
    """End the adventure, with its rewards (GM)"""
    return read_recap(member, int(member.do(adventures.end_adventure, params)))


@routes.get(CAMPAIGN + "adventures/")
def list_adventures(member: Member) -> Listing[EndedAdventure]:
    """List the adventures that have ended, newest first"""
    return whole(
        EndedAdventure(number=each.number, title=each.title, ended_at=each.ended_at)
        for each in member.seat.campaign.adventures.order_by("-number")
    )


@routes.get(CAMPAIGN + "adventures/<number:number>/")
def read_recap(member: Member, number: int) -> Recap:
    """Read what everyone earned from an adventure, and what rose"""
    return recap(member.seat, number)
