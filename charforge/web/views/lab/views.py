"""The lab's tabs. Each reads its whole question from the address, so that it can be shared."""

from typing import Any, Generic, TypeVar

from django.http import HttpResponse

from charforge.campaigns.services import lab
from charforge.core.errors import status_of
from charforge.core.inputs import AnInput
from charforge.web.forms import FormState, input_from
from charforge.web.views.base import Page
from charforge.web.views.lab import figures
from charforge.web.views.lab.plots import Plot, plot_chances, plot_scores
from charforge.web.views.lab.spreads import AT_LEAST, AT_MOST, EXACTLY, OVER, spreads
from charforge.web.views.new_campaign import founding
from rolls import presets
from rolls.errors import DomainError
from rolls.i18n import _
from rolls.lab.bands import RollOdds
from rolls.lab.bins import RARE, round_step
from rolls.lab.check_dice import chance_by_score, open_presets
from rolls.lab.comparison import Combination
from rolls.lab.forecasts import skills_are_bonuses, ways_in_use
from rolls.lab.questions import side_by_side

MOST_FORECAST_ROWS = 20

Row = TypeVar("Row")


class TabPage(Page, Generic[AnInput]):
    query: type[AnInput]

    def answer(self, params: AnInput) -> dict[str, Any]:
        raise NotImplementedError

    def slugs(self) -> list[str]:
        return presets.SLUGS

    def context(self) -> dict[str, Any]:
        rulesets = [(slug, presets.preset(slug).name) for slug in self.slugs()]
        return {"usual": self.query(), "rulesets": rulesets, "figures": figures}

    def render(
        self, extra: dict[str, Any], returned: FormState | None = None, status: int = 200
    ) -> HttpResponse:
        """A question that is refused leaves the form, as typed, and no answer."""
        ask = FormState("ask", self.request.GET)
        try:
            params = input_from(self.query, self.request.GET)
            self.limits.start_costly_work()
            extra = {**extra, "params": params, **self.answer(params)}
        except DomainError as problem:
            ask.problem, status = problem, status_of(problem)
        return super().render({**extra, "ask": ask}, returned, status)


class MethodsPage(TabPage[lab.ComparisonQuery]):
    template = "lab/methods.html"
    query = lab.ComparisonQuery
    actions = {"start": founding(lab.start_campaign, lab.LabCampaignInput, costly=True)}

    def slugs(self) -> list[str]:
        return open_presets()

    def answer(self, params: lab.ComparisonQuery) -> dict[str, Any]:
        comparison = params.answer()
        tallest = max(share for each in comparison.combinations for share in each.tenths)
        scores = {method.name: method.scores for method in comparison.methods}
        return {
            "comparison": comparison,
            "plots": [_tenths_plot(each, tallest) for each in comparison.combinations],
            "spreads": spreads(scores, EXACTLY, OVER),
        }


def _tenths_plot(combination: Combination, tallest: float) -> Plot:
    points = [(10 * tenth + 5, share) for tenth, share in enumerate(combination.tenths)]
    return plot_chances({_("Characters"): points}, height=130, most=tallest)


class DicePage(TabPage[lab.DiceQuery]):
    template = "lab/dice.html"
    query = lab.DiceQuery

    def answer(self, params: lab.DiceQuery) -> dict[str, Any]:
        compared = {dice.text: odds for dice, odds in side_by_side(params.dice).items()}
        return {"compared": compared, "spreads": spreads(compared, EXACTLY, AT_LEAST, AT_MOST)}


class ChecksPage(TabPage[lab.ChancesQuery]):
    template = "lab/checks.html"
    query = lab.ChancesQuery

    def answer(self, params: lab.ChancesQuery) -> dict[str, Any]:
        scores, curves = chance_by_score(params.checks, params.ties)
        series = {each.dice: list(zip(scores, each.chances, strict=True)) for each in curves}
        return {"scores": scores, "curves": curves, "plot": plot_chances(series)}


class BandsPage(TabPage[lab.BandsQuery]):
    template = "lab/bands.html"
    query = lab.BandsQuery

    def answer(self, params: lab.BandsQuery) -> dict[str, Any]:
        return {"rolls": [(each, _bands_plot(each)) for each in params.answer()]}


def _bands_plot(odds: RollOdds) -> Plot:
    """A line for any success, and then for each band that is not a plain success or failure."""
    rows, plain = odds["by_score"], sum(band["success"] for band in odds["bands"]) - 1
    series = {_("Any success"): [(row["score"], row["success"]) for row in rows]}
    for place, band in enumerate(odds["bands"]):
        if place not in (plain, plain + 1):
            series[band["name"]] = [(row["score"], row["bands"][place]) for row in rows]
    return plot_chances(series)


class ForecastPage(TabPage[lab.ForecastQuery]):
    template = "lab/forecast.html"
    query = lab.ForecastQuery

    def slugs(self) -> list[str]:
        return [slug for slug in presets.SLUGS if ways_in_use(presets.preset(slug))]

    def answer(self, params: lab.ForecastQuery) -> dict[str, Any]:
        forecast = params.answer()
        steps, in_reach = forecast.steps, forecast.scores.quantile(1 - RARE)
        series = {
            edge: [(step["step"], step[edge]) for step in steps] for edge in ("low", "mean", "high")
        }
        return {
            "forecast": forecast,
            "is_bonus": skills_are_bonuses(presets.preset(params.ruleset)),
            "plot": plot_scores(series),
            "steps": _thinned(steps),
            "rises": _thinned([each for each in forecast.rises if each["score"] <= in_reach]),
            "ending": spreads({_("Chance"): forecast.scores}, EXACTLY, AT_LEAST),
        }


def _thinned(rows: list[Row]) -> list[Row]:
    """Evenly spaced, with the first and the last."""
    return rows[: -1 : round_step(len(rows) - 1, MOST_FORECAST_ROWS)] + rows[-1:]
