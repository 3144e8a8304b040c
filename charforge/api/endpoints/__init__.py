"""Every endpoint, by topic."""

from charforge.api.endpoints import (
    actions,
    adventures,
    campaigns,
    characters,
    invites,
    log,
    party,
    rules,
    seats,
    shared,
)

_TOPICS = (campaigns, invites, seats, characters, actions, party, adventures, log, shared, rules)
ENDPOINTS = [endpoint for topic in _TOPICS for endpoint in topic.routes.endpoints]
