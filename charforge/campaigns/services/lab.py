"""What anyone can ask of the odds lab, and starting a campaign from its answer."""

from typing import Annotated

from pydantic import Field, TypeAdapter, field_validator

from charforge.campaigns.inputs import NewCampaignInput
from charforge.campaigns.models import Seat
from charforge.campaigns.services import lifecycle
from charforge.core.inputs import NUMBER, ONE_LINE, Identifier, Input, NameText, TypedScore
from rolls import presets
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop
from rolls.lab import bands, comparison, forecasts, rulesets
from rolls.lab.pools import USUAL_POOL, PoolShape
from rolls.notation import limits
from rolls.ruleset import Ties, Way
from rolls.ruleset.clauses import When
from rolls.ruleset.formulas import MAX_SHIFT

DiceList = Annotated[
    str, Field(max_length=1300, description="Dice expressions, with commas between."), ONE_LINE
]
Total = Annotated[int, Field(ge=-limits.MAX_MAGNITUDE, le=limits.MAX_MAGNITUDE), NUMBER]
Clause = Annotated[str, Field(max_length=200), ONE_LINE]


class DiceQuery(Input):
    dice: DiceList = "3d6, 4d6kh3"
    total: Total | None = Field(None, description="One total to give the chances of.")


class ChancesQuery(Input):
    checks: DiceList = "d20, 3d6, 4d6, 5d6"
    ties: Ties = "succeed"


_WHEN: TypeAdapter[str] = TypeAdapter(When)


class BandsQuery(Input):
    """With `dice`, the roll is the one described here, and else each of the preset's."""

    ruleset: Identifier = Field("investigators", json_schema_extra={"enum": [*presets.SLUGS]})
    score: TypedScore | None = Field(None, description="By default, the dice's average roll.")
    modifier: Annotated[int, Field(ge=-MAX_SHIFT, le=MAX_SHIFT), NUMBER] = 0
    advantage: Annotated[int, Field(ge=-5, le=5), NUMBER] = Field(
        0, description="Steps of it, or of disadvantage if negative, as far as the rules allow."
    )
    dice: Annotated[str, Field(max_length=200), ONE_LINE] = ""
    roll: bands.Direction = Field("low", description="Whether `dice` go under the score, or over.")
    ties: Ties = "succeed"
    advantage_by: bands.AdvantageBy = Field("rolls", title=gettext_noop("Advantage"))
    critical: Clause = Field("", description="When `dice` make one, such as `@roll = 20`.")
    fumble: Clause = ""

    @field_validator("critical", "fumble")
    @classmethod
    def _can_be_read(cls, clause: str) -> str:
        return clause and _WHEN.validate_python(clause)

    def answer(self) -> list[bands.RollOdds]:
        rules = presets.preset(self.ruleset)
        if self.dice:
            most = max(abs(self.advantage), 2)
            rules = bands.typed_rules(
                self.dice, self.roll, self.ties, self.advantage_by, most, self.critical, self.fumble
            )
        return bands.odds_by_band(rules, self.score, self.modifier, self.advantage)


class ComparisonQuery(Input):
    scores: DiceList = Field("3d6, pool", description="Dice expressions or “pool”, with commas.")
    checks: DiceList = "3d6, d20"
    ties: Ties | None = Field(None, description="By default, as is usual for the check dice.")
    pool_dice: Annotated[int, Field(ge=1, le=limits.MAX_DICE), NUMBER] = USUAL_POOL.dice
    pool_sides: Annotated[int, Field(ge=2, le=limits.MAX_SIDES), NUMBER] = USUAL_POOL.sides
    pool_faces: Annotated[int, Field(ge=1, le=limits.MAX_SIDES), NUMBER] = USUAL_POOL.faces
    pool_base: TypedScore = USUAL_POOL.base

    def answer(self) -> comparison.Comparison:
        pool = PoolShape(self.pool_dice, self.pool_sides, self.pool_faces, self.pool_base)
        return comparison.compare(self.scores, self.checks, self.ties, pool)


class LabCampaignInput(ComparisonQuery):
    scores: DiceList = Field("pool", description="One dice expression, or “pool”.")
    checks: DiceList = Field("3d6", description="One dice expression.")
    name: NameText = gettext_noop("A new campaign")
    ruleset: Identifier | None = Field(
        None, description="The preset that gives the rest of the rules."
    )


class ForecastQuery(Input):
    ruleset: Identifier = Field(presets.SLUGS[0], json_schema_extra={"enum": [*presets.SLUGS]})
    way: Way = "training"
    score: TypedScore | None = Field(None, description="By default, the average roll of a check.")
    steps: Annotated[int, Field(ge=1, le=forecasts.MOST_STEPS), NUMBER] = Field(
        20, title=gettext_noop("The number"), description="How many ticks, advances or weeks."
    )

    def answer(self) -> forecasts.Forecast:
        forecasts.require_in_use(rules := presets.preset(self.ruleset), self.way)
        return forecasts.forecast(rules, self.way, self.score, self.steps)


def start_campaign(params: LabCampaignInput) -> Seat:
    """Returns the GM's seat."""
    combination, *others = params.answer().combinations
    if others:
        raise BadInput(_("A campaign takes one way to roll scores and one check."), "scores")
    rules = rulesets.rules_for(combination, params.ruleset)
    name = params.name if "name" in params.model_fields_set else _(params.name)
    return lifecycle.create_campaign(NewCampaignInput(name=name), rules=rules)
