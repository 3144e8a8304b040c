"""Describing an endpoint in OpenAPI, from the types that it takes and gives."""

from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from drf_spectacular.drainage import warn
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from charforge.api.errors import Error
from charforge.api.parsers import input_of
from charforge.api.permissions import PASSPHRASE_HEADER, KnowsPassphrase
from charforge.api.responses import Attachment, NoContent
from charforge.api.serializers.rules import RulesetBody
from charforge.core.inputs import Input
from charforge.core.uploads import DocumentInput, FileInput
from rolls.ruleset import Ruleset

Schema = dict[str, Any]

_JSON = "application/json"
_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="A random value. The same request with it again gets the first result again.",
)
_PASSPHRASE = OpenApiParameter(
    PASSPHRASE_HEADER,
    location=OpenApiParameter.HEADER,
    description="The host's passphrase, if there is one. Percent-encode % and all but ASCII.",
)
_BAD_INPUT = {400: "Bad input."}
_NOT_FOUND = {404: "It does not exist, or is not yours to see."}
_KEY_ERRORS = {401: "No key, or a bad one.", 403: "Not your role.", **_NOT_FOUND}
_WRITE_ERRORS = {
    **_BAD_INPUT,
    408: "The body did not arrive in time.",
    409: "The rules or the state of play forbid it.",
    411: "The body has no Content-Length.",
    413: "The body is too large.",
    415: "The body is not of a type that this takes.",
}

ignores_idempotency_key = extend_schema(
    parameters=[OpenApiParameter(_IDEMPOTENCY_KEY.name, location="header", exclude=True)]
)


class EndpointSchema(AutoSchema):
    """drf-spectacular's pydantic support describes a model as output only, and no TypedDict."""

    @property
    def handler(self) -> Any:
        return getattr(type(self.view), self.view.action)  # type: ignore[attr-defined]

    @property
    def needs_passphrase(self) -> bool:
        return KnowsPassphrase in self.view.permission_classes

    def get_operation(self, *args: Any, **kwargs: Any) -> Schema:
        operation = super().get_operation(*args, **kwargs) or {}
        takes = input_of(self.handler)
        if takes and self.method != "GET":
            operation["requestBody"] = self._request_body(takes)
        return operation

    def _request_body(self, takes: type[Input]) -> Schema:
        schema = self._inline(takes, "validation")
        if issubclass(takes, DocumentInput):
            schema = {"type": "object", "description": schema.get("description", "")}
        name = takes.__name__.removesuffix("Input") + "Request"
        content = {_JSON: {"schema": self._register(name, schema)}}
        if issubclass(takes, FileInput):
            content = {"multipart/form-data": content[_JSON], **_without_file(schema)}
        body: Schema = {"content": content, "required": bool(schema.get("required"))}
        if issubclass(takes, FileInput | DocumentInput):
            body |= {"required": True, "description": f"At most {takes.most_bytes:,} bytes."}
        return body

    def get_request_serializer(self) -> None:
        return None

    def get_operation_id(self) -> str:
        return str(self.handler.__name__)

    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n")[2].strip()

    def get_tags(self) -> list[str]:
        return [self.view.__module__.rpartition(".")[2].replace("_", " ").capitalize()]

    def get_auth(self) -> list[Schema]:
        return [{"key": []}] if self.view.authentication_classes else []

    def get_override_parameters(self) -> list[Any]:
        if self.method != "GET":
            return [_IDEMPOTENCY_KEY, _PASSPHRASE] if self.needs_passphrase else [_IDEMPOTENCY_KEY]
        takes = input_of(self.handler)
        if takes is None:
            return []
        query = self._inline(takes, "validation")
        return [
            _query_parameter(name, schema, name in query.get("required", ()))
            for name, schema in query["properties"].items()
        ]

    def get_response_serializers(self) -> Any:
        gives = get_type_hints(self.handler)["return"]
        responses: dict[int | tuple[int, str], OpenApiResponse] = {}
        for kind in get_args(gives) if get_origin(gives) in (Union, UnionType) else [gives]:
            if kind is NoContent:
                responses[204] = OpenApiResponse(description="Nothing to show.")
                continue
            response, [body] = get_origin(kind), get_args(kind)
            if response is Attachment:
                file = {"type": "object"} if body.media_type == _JSON else {"type": "string"}
                responses[200, body.media_type] = OpenApiResponse(file, "A file to save.")
            else:
                responses[response.status_code] = OpenApiResponse(self._output(body), "Success.")
        error = self._output(Error)
        for status, meaning in sorted(self._errors().items()):
            responses[status] = OpenApiResponse(error, meaning)
        return responses

    def _errors(self) -> dict[int, str]:
        return {
            **(_BAD_INPUT if input_of(self.handler) else {}),
            **(_NOT_FOUND if "{" in self.path else {}),
            **(_KEY_ERRORS if self.view.authentication_classes else {}),
            **(_WRITE_ERRORS if self.method != "GET" else {}),
            **(
                {403: "The host's passphrase is missing or wrong."} if self.needs_passphrase else {}
            ),
            429: "Too fast. Wait for as many seconds as Retry-After says.",
            503: "The database is full, busy or away. Try again.",
        }

    def _output(self, kind: Any) -> Schema:
        # A ruleset writes its own JSON, in a shape that its fields do not tell.
        schema = self._inline(RulesetBody if kind is Ruleset else kind, "serialization")
        return schema if get_origin(kind) else self._register(kind.__name__, schema)

    def _inline(self, kind: Any, mode: JsonSchemaMode) -> Schema:
        schema = dict(_json_schema(kind, mode))
        for name, part in schema.pop("$defs", {}).items():
            self._register(name, part)
        return schema

    def _register(self, name: str, schema: Schema) -> Schema:
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(component)
        if self.registry[component].schema != schema:
            warn(f"Two different types are both called {name}.")
        return component.ref


@cache
def _json_schema(kind: Any, mode: JsonSchemaMode) -> Schema:
    return TypeAdapter(kind).json_schema(mode=mode, ref_template="#/components/schemas/{model}")


def _without_file(form: Schema) -> Schema:
    """JSON cannot carry a file, so it serves only an input that can do without one."""
    if "file" in form.get("required", ()):
        return {}
    fields = {name: field for name, field in form["properties"].items() if name != "file"}
    return {_JSON: {"schema": {**form, "properties": fields}}}


def _query_parameter(name: str, schema: Schema, required: bool) -> OpenApiParameter:
    # A query string cannot say null, so an optional value is only its other type.
    value = schema["anyOf"][0] if "anyOf" in schema else schema
    description = schema.get("description", "")
    return OpenApiParameter(name, value, required=required, description=description)
