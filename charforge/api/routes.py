"""Declaring endpoints. A handler's signature is the one description of what it takes and gives.

Its first parameter is a `Visitor`, or a `Member` if it needs a key. A parameter called `params` is
read from the body, or from the query string of a GET. The others come from the path, except for
`campaign`, which only has to be the member's own. Returning None answers 204.

A `FileInput` may come as a multipart form, a `DocumentInput` is the whole body, and returning a
`Download` answers with a file.

An endpoint that `founds` a campaign reads the host's passphrase: without that mark, it could never
be allowed. A `costly` one works hard for a caller with no key, and counts against their address.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from inspect import getdoc
from typing import Any, TypeVar, get_type_hints

from charforge.api.callers import Member
from charforge.core.inputs import Input

Handler = TypeVar("Handler", bound=Callable[..., object])

CAMPAIGN = "campaigns/<token:campaign>/"
CHARACTER = "characters/<token:character>/"
ENTRY = "entries/<token:entry>/"
SEAT = "seats/<token:seat>/"


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    handler: Callable[..., object]
    name: str
    description: str
    topic: str
    takes: type[Input] | None
    status: int = 200
    even_if_deleted: bool = False
    repeatable: bool = True
    founds: bool = False
    costly: bool = False

    @cached_property
    def needs_key(self) -> bool:
        return Member in get_type_hints(self.handler).values()

    @cached_property
    def gives(self) -> Any:
        return get_type_hints(self.handler)["return"]


@dataclass
class Routes:
    """The endpoints of one topic, in the order that the docs list them."""

    topic: str
    endpoints: list[Endpoint] = field(default_factory=list)

    def route(self, method: str, path: str, **options: Any) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            declared: dict[str, Any] = {
                "name": handler.__name__,
                "description": getdoc(handler),
                "takes": input_of(handler),
            }
            endpoint = Endpoint(method, path, handler, topic=self.topic, **declared | options)
            self.endpoints.append(endpoint)
            return handler

        return register

    def get(self, path: str, **options: Any) -> Callable[[Handler], Handler]:
        return self.route("GET", path, **options)

    def post(self, path: str, **options: Any) -> Callable[[Handler], Handler]:
        return self.route("POST", path, **options)

    def put(self, path: str, **options: Any) -> Callable[[Handler], Handler]:
        return self.route("PUT", path, **options)

    def patch(self, path: str, **options: Any) -> Callable[[Handler], Handler]:
        return self.route("PATCH", path, **options)

    def delete(self, path: str, **options: Any) -> Callable[[Handler], Handler]:
        return self.route("DELETE", path, **options)


def input_of(function: Callable[..., object]) -> type[Input] | None:
    return get_type_hints(function).get("params")
