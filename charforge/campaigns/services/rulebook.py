"""Storing and loading a campaign's own copy of its rules."""

from functools import lru_cache
from weakref import WeakValueDictionary

from charforge.campaigns.models import Campaign, Rules, Skill
from charforge.core.tokens import digest, new_id
from rolls import ruleset
from rolls.ruleset import Ruleset

# Most campaigns play a preset as it came, and can share one copy of it.
_alike: WeakValueDictionary[str, Ruleset] = WeakValueDictionary()


class _Superseded(Exception):
    """The stored rules no longer bear the stamp that was asked for."""


def rules_of(campaign: Campaign) -> Ruleset:
    try:
        return _load(campaign.pk, campaign.rules_stamp)
    except _Superseded:
        campaign.refresh_from_db(fields=["rules_version", "rules_stamp"])
        return rules_of(campaign)


@lru_cache(maxsize=256)
def _load(campaign_id: int, stamp: str) -> Ruleset:
    rows = Skill.objects.filter(campaign=campaign_id).order_by("position")
    skills = list(rows.values(*ruleset.Skill.model_fields))
    # Read second: if the stamp still holds now, the skills above were of that stamp too.
    rules = Rules.objects.filter(campaign=campaign_id, campaign__rules_stamp=stamp).first()
    if rules is None:
        raise _Superseded
    fingerprint = digest(repr((rules.document, skills)))
    if (parsed := _alike.get(fingerprint)) is None:
        parsed = _alike[fingerprint] = Ruleset(**rules.document, skills=skills)
    return parsed


def adopt_rules(campaign: Campaign, rules: Ruleset) -> None:
    Rules.objects.create(campaign=campaign, document=_document(rules))
    _insert_skills(campaign, rules)


def revise_rules(campaign: Campaign, rules: Ruleset) -> None:
    """Call inside `writing`. Scores name their skill by key, so the list is rewritten whole."""
    if rules.skills != rules_of(campaign).skills:
        campaign.skills.all().delete()
        _insert_skills(campaign, rules)
    Rules.objects.filter(campaign=campaign).update(document=_document(rules))
    campaign.rules_version += 1
    campaign.rules_stamp = new_id()
    campaign.save(update_fields=["rules_version", "rules_stamp"])


def _insert_skills(campaign: Campaign, rules: Ruleset) -> None:
    Skill.objects.bulk_create(
        Skill(campaign=campaign, position=position, **skill.model_dump(mode="json"))
        for position, skill in enumerate(rules.skills)
    )


def _document(rules: Ruleset) -> dict[str, object]:
    return rules.model_dump(mode="json", exclude={"skills"})
