"""Storing a campaign's own copy of its rules."""

from charforge.campaigns.models import Campaign, CampaignSkill, Rules
from charforge.campaigns.queries.rules import rules_of
from charforge.core.tokens import new_id
from rolls.ruleset import Ruleset


def adopt_rules(campaign: Campaign, rules: Ruleset) -> None:
    Rules.objects.create(campaign=campaign, document=_document(rules))
    _insert_skills(campaign, rules)


def revise_rules(campaign: Campaign, rules: Ruleset) -> None:
    """Call inside `campaign_transaction`."""
    # Scores name their skill by key, so the list can be rewritten whole.
    if rules.skills != rules_of(campaign).skills:
        campaign.skills.all().delete()
        _insert_skills(campaign, rules)
    Rules.objects.filter(campaign=campaign).update(document=_document(rules))
    campaign.rules_version += 1
    campaign.rules_stamp = new_id()
    campaign.save(update_fields=["rules_version", "rules_stamp"])


def _insert_skills(campaign: Campaign, rules: Ruleset) -> None:
    CampaignSkill.objects.bulk_create(
        CampaignSkill(campaign=campaign, position=position, **skill.model_dump(mode="json"))
        for position, skill in enumerate(rules.skills)
    )


def _document(rules: Ruleset) -> dict[str, object]:
    return rules.model_dump(mode="json", exclude={"skills"})
