"""Making a request of any endpoint, for tests that go through them all."""

import re

_VALID = {
    "target": "climbing", "spell": "Sleep", "level": 1, "ability": "str", "field": "gold", "by": 1,
    "score": 9, "status": "dead", "seat": "any", "name": "Any", "expression": "d6", "version": 1,
    "scores": {}, "rules": {},
}  # fmt: skip


def path_of(endpoint, **ids):
    return re.sub(r"<\w+:(\w+)>", lambda found: ids.get(found[1], "1"), endpoint.path)


def fields_of(endpoint):
    return endpoint.takes.model_fields if endpoint.takes else {}


def least_body(endpoint):
    return {
        name: _VALID[name] for name, field in fields_of(endpoint).items() if field.is_required()
    }
