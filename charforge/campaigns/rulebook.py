"""Storing and loading a campaign's own copy of its rules."""

from functools import lru_cache

from charforge.campaigns.models import Campaign, Rules, Skill
from rolls import ruleset
from rolls.ruleset import Ruleset


def rules_of(campaign: Campaign) -> Ruleset:
    return _load(campaign.public_id, campaign.rules_version)


@lru_cache(maxsize=256)
def _load(campaign_id: str, version: int) -> Ruleset:
    """`version` only keys the cache: any change of the rules makes a new one."""
    rules = Rules.objects.get(campaign__public_id=campaign_id)
    skills = Skill.objects.filter(campaign=rules.pk).order_by("position")
    return Ruleset(**rules.document, skills=list(skills.values(*ruleset.Skill.model_fields)))


def adopt_rules(campaign: Campaign, rules: Ruleset) -> None:
    Rules.objects.create(campaign=campaign, document=_document(rules))
    Skill.objects.bulk_create(
        Skill(campaign=campaign, position=position, **skill.model_dump(mode="json"))
        for position, skill in enumerate(rules.skills)
    )


def revise_rules(campaign: Campaign, rules: Ruleset) -> None:
    """Store a change that leaves the skill list alone."""
    Rules.objects.filter(campaign=campaign).update(document=_document(rules))
    campaign.rules_version += 1
    campaign.save(update_fields=["rules_version"])


def _document(rules: Ruleset) -> dict[str, object]:
    return rules.model_dump(mode="json", exclude={"skills"})
