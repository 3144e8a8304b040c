from charforge.api.callers import Member, Visitor
from charforge.api.routes import CHARACTER, Routes
from charforge.api.serializers import lab as bodies
from charforge.api.serializers.campaigns import FoundedCampaign, founded_campaign
from charforge.api.serializers.lists import Listing, whole
from charforge.campaigns.services import lab
from charforge.characters.queries.luck import luck_of
from charforge.characters.queries.visibility import find_character
from rolls.lab.check_dice import chance_by_score
from rolls.lab.questions import side_by_side

routes = Routes("Odds lab")


@routes.get("odds/methods/", costly=True)
def cross_methods(visitor: Visitor, params: lab.ComparisonQuery) -> bodies.ComparisonBody:
    """Cross ways of rolling abilities with check dice"""
    return bodies.crossing_body(params.answer())


@routes.post("odds/campaigns/", status=201, founds=True, costly=True)
def start_from_lab(visitor: Visitor, params: lab.LabCampaignInput) -> FoundedCampaign:
    """Make a campaign with one way of rolling abilities and one check, and take its GM's seat"""
    gm, key = visitor.take_seat(lambda: lab.start_campaign(params))
    return founded_campaign(visitor.request, gm, key)


@routes.get("odds/dice/", costly=True)
def compare_dice(visitor: Visitor, params: lab.DiceQuery) -> Listing[bodies.DiceSpread]:
    """Compare dice expressions: the chance of each total, of at least it and of at most it"""
    compared = side_by_side(params.dice).items()
    return whole(bodies.dice_spread(dice.text, odds, params.total) for dice, odds in compared)


@routes.get("odds/checks/", costly=True)
def compare_checks(visitor: Visitor, params: lab.ChancesQuery) -> Listing[bodies.CheckChances]:
    """Compare check dice: the chance of success by score"""
    scores, curves = chance_by_score(params.checks, params.ties)
    return whole(bodies.check_chances(scores, curve) for curve in curves)


@routes.get("odds/forecast/", costly=True)
def forecast_score(visitor: Visitor, params: lab.ForecastQuery) -> bodies.ForecastBody:
    """Forecast a score after so many ticks, advances or weeks of training, with the cost"""
    return bodies.forecast_body(params.answer())


@routes.get(CHARACTER + "creation-luck/")
def read_creation_luck(member: Member, character: str) -> bodies.LuckBody:
    """See how lucky a character's ability dice were, as a percentile"""
    return bodies.LuckBody(luck=luck_of(find_character(member.seat, character)))
