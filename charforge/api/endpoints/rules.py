from pydantic import Field

from charforge.api.callers import Member, Visitor
from charforge.api.routes import CAMPAIGN, Routes
from charforge.api.serializers.lists import Listing, whole
from charforge.api.serializers.rules import Odds, Preset, odds_body, preset_body
from charforge.campaigns.queries.rules import rules_of
from charforge.characters.inputs import Notation
from charforge.core.errors import NotFound
from charforge.core.inputs import Input
from rolls import presets
from rolls.notation import parse
from rolls.odds import distribution
from rolls.ruleset import Ruleset, Skill

routes = Routes("Rules")


class OddsQuery(Input):
    expression: Notation = Field(description="Dice notation, such as 4d6kh3.")


@routes.get("rulesets/")
def list_rulesets(visitor: Visitor) -> Listing[Preset]:
    """List the preset rulesets"""
    return whole(preset_body(slug) for slug in presets.SLUGS)


@routes.get("rulesets/<token:slug>/")
def read_preset(visitor: Visitor, slug: str) -> Ruleset:
    """Read a preset's rules"""
    if slug not in presets.SLUGS:
        raise NotFound(f"There is no such ruleset. Choose from {', '.join(presets.SLUGS)}.")
    return presets.preset(slug)


@routes.get(CAMPAIGN + "ruleset/")
def read_ruleset(member: Member) -> Ruleset:
    """Read the campaign's own rules"""
    return rules_of(member.seat.campaign)


@routes.get(CAMPAIGN + "skills/")
def list_skills(member: Member) -> Listing[Skill]:
    """List the skills in use"""
    return whole(rules_of(member.seat.campaign).skills_in_use)


@routes.get("odds/", costly=True)
def read_odds(visitor: Visitor, params: OddsQuery) -> Odds:
    """Work out the exact odds of a dice expression"""
    return odds_body(distribution(parse(params.expression)))
