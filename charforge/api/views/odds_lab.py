from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.permissions import CostlyWorkThrottle, KnowsPassphrase
from charforge.api.responses import Ok
from charforge.api.serializers import lab as bodies
from charforge.api.serializers.lab import CheckChances, ComparisonBody, DiceSpread, ForecastBody
from charforge.api.serializers.lists import Listing, whole
from charforge.api.views.base import BaseCharacterViewSet, Founded, KeylessViewSet
from charforge.campaigns.services import lab
from charforge.characters.queries.luck import luck_of
from charforge.characters.queries.visibility import find_character
from rolls.lab.bands import RollOdds
from rolls.lab.check_dice import chance_by_score
from rolls.lab.questions import side_by_side


class LabViewSet(KeylessViewSet):
    throttle_classes = (CostlyWorkThrottle,)

    @action(detail=False, url_path="methods")
    def cross_methods(self, request: Request, params: lab.ComparisonQuery) -> Ok[ComparisonBody]:
        """Cross ways of rolling abilities with check dice"""
        return Ok(bodies.comparison_body(params.answer()))

    @action(["post"], detail=False, url_path="campaigns", permission_classes=[KnowsPassphrase])
    def start_from_lab(self, request: Request, params: lab.LabCampaignInput) -> Founded:
        """Make a campaign with one way of rolling abilities and one check, and take its GM's seat"""  # noqa: E501
        return self.founded(lab.start_campaign, params)

    @action(detail=False, url_path="dice")
    def compare_dice(self, request: Request, params: lab.DiceQuery) -> Ok[Listing[DiceSpread]]:
        """Compare dice expressions: the chance of each total, of at least it and of at most it"""
        found = side_by_side(params.dice).items()
        return Ok(whole(bodies.dice_spread(dice.text, odds, params.total) for dice, odds in found))

    @action(detail=False, url_path="checks")
    def compare_checks(
        self, request: Request, params: lab.ChancesQuery
    ) -> Ok[Listing[CheckChances]]:
        """Compare check dice: the chance of success by score"""
        scores, curves = chance_by_score(params.checks, params.ties)
        return Ok(whole(bodies.check_chances(scores, curve) for curve in curves))

    @action(detail=False, url_path="bands")
    def compare_bands(self, request: Request, params: lab.BandsQuery) -> Ok[Listing[RollOdds]]:
        """Work out the chance of each band, by difficulty, by advantage and by score"""
        return Ok(whole(params.answer()))

    @action(detail=False, url_path="forecast")
    def forecast_score(self, request: Request, params: lab.ForecastQuery) -> Ok[ForecastBody]:
        """Forecast a score after so many ticks, advances or weeks of training, with the cost"""
        return Ok(bodies.forecast_body(params.answer()))


class LuckViewSet(BaseCharacterViewSet):
    @action(detail=True, url_path="creation-luck")
    def read_creation_luck(self, request: Request, character: str) -> Ok[bodies.LuckBody]:
        """See how lucky a character's ability dice were, as a percentile"""
        return Ok(bodies.LuckBody(luck=luck_of(find_character(self.seat, character))))
