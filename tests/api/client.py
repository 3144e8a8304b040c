"""A client that holds every answer to the OpenAPI schema."""

import json
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator

from charforge.api.docs import openapi_schema
from charforge.campaigns.services.credentials import issue_key
from tests.api.sweep import operations_at

ROOT = "/api/v1/"


class Api:
    """Each method asserts the status that it is given, and returns the decoded body."""

    def __init__(self, key=None):
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    @classmethod
    def of(cls, seat):
        return cls(issue_key(seat))

    def get(self, path, status=200):
        return self.ask("GET", path, None, status)

    def post(self, path, body=None, status=201, **options):
        return self.ask("POST", path, body, status, **options)

    def patch(self, path, body, status=200, **options):
        return self.ask("PATCH", path, body, status, **options)

    def delete(self, path, status=204, **options):
        return self.ask("DELETE", path, None, status, **options)

    def results(self, path):
        return self.get(path)["results"]

    def ask(self, method, path, body, status, once=None, **options):
        headers = {"Idempotency-Key": once} if once else {}
        text = "" if body is None else json.dumps(body)
        response = self.send(method, path, text, headers=headers, **options)
        assert response.status_code == status, response.content
        answer = response.json() if response.content else None
        _validator(response.resolver_match.route, method, status).validate(answer)
        return answer

    def send(self, method, path, text="", content_type="application/json", headers=None, **extra):
        return Client(enforce_csrf_checks=True).generic(
            method,
            path if path.startswith("http") else ROOT + path,
            text,
            content_type,
            headers=self.headers | (headers or {}),
            **extra,
        )


def moves(changes):
    return [(change["field"], change["before"], change["after"]) for change in changes]


def column(rows, name):
    return [row[name] for row in rows]


@cache
def _validator(route, method, status):
    declared = operations_at(route)[method.lower()]["responses"][str(status)]
    schema = declared["content"]["application/json"]["schema"] if status != 204 else {"const": None}
    return Draft202012Validator({**schema, "components": {"schemas": _closed_components()}})


@cache
def _closed_components():
    """So that a field which the schema leaves out fails too."""
    schemas = openapi_schema()["components"]["schemas"]
    return {name: {"additionalProperties": False, **schema} for name, schema in schemas.items()}
