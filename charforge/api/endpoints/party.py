from charforge.api.callers import Member
from charforge.api.endpoints.log import list_answers
from charforge.api.routes import CAMPAIGN, Routes
from charforge.api.serializers.entries import EntryBody, entry_list
from charforge.api.serializers.lists import Listing, whole
from charforge.characters.inputs import OpenCallInput
from charforge.characters.queries.party import PartyFilter, PartyRow, party_table
from charforge.characters.queries.visibility import campaign_entries
from charforge.characters.services import calls, growth

routes = Routes("Party")


@routes.get(CAMPAIGN + "party/")
def read_party(member: Member, params: PartyFilter) -> Listing[PartyRow]:
    """Read the party table, searched and sorted"""
    return whole(party_table(member.seat, params))


@routes.post(CAMPAIGN + "party-answers/", status=201)
def answer_for_the_rest(member: Member, params: OpenCallInput) -> Listing[EntryBody]:
    """Roll the party check for whoever has not (GM)

    Answers with every character's roll, earlier ones too.
    """
    return list_answers(member, member.do(calls.answer_for_the_rest, params))


@routes.post(CAMPAIGN + "party-improvements/", status=201)
def improve_party(member: Member) -> Listing[EntryBody]:
    """Make everyone's due improvement rolls (GM)"""
    ids = member.do(growth.improve_party).split()
    return entry_list(campaign_entries(member.seat).filter(public_id__in=ids))
