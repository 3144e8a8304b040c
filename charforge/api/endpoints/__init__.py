"""Every endpoint, by topic."""

from charforge.api.endpoints import (
    actions,
    adventures,
    campaigns,
    characters,
    discord,
    files,
    first_choices,
    house_rules,
    invites,
    lab,
    log,
    party,
    rules,
    seats,
    shared,
    skill_list,
    stat_blocks,
)

_TOPICS = (
    campaigns,
    invites,
    seats,
    characters,
    first_choices,
    actions,
    party,
    adventures,
    log,
    shared,
    rules,
    house_rules,
    skill_list,
    lab,
    stat_blocks,
    files,
    discord,
)
ENDPOINTS = [endpoint for topic in _TOPICS for endpoint in topic.routes.endpoints]
