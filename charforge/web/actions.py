"""Links a page's button to the service that does the work, in a way that mypy checks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar, Unpack, overload

from django.http import QueryDict

from charforge.campaigns.idempotency import Staging
from charforge.campaigns.models import Seat
from charforge.core.inputs import Input
from charforge.web.forms import id_from

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")


@dataclass(frozen=True)
class Source(Generic[A]):
    """Where one of a service's arguments comes from, given the page and the submitted form."""

    get: Callable[[Any, QueryDict], A]


def _id(name: str) -> Source[str]:
    return Source(lambda page, data: page.kwargs.get(name) or id_from(data, name))


PAGE = Source[Any](lambda page, _: page)
SEAT = Source[Seat](lambda page, _: page.seat)
BROWSER = Source[str](lambda page, _: page.browser.token)
CHARACTER, ENTRY, INVITE = _id("character"), _id("entry"), _id("invite")
ITEM, PLAYER = _id("item"), _id("player")


@dataclass(frozen=True)
class Action:
    """Made by `action`. By default, the page then shows the log entry whose id was returned."""

    handler: Callable[..., Any]
    sources: tuple[Source[Any], ...]
    params: type[Input] | None
    # Shown, translated, instead of an entry. A function is given the page.
    notice: str | Callable[[Any], str] = ""
    # Given the page and the result, the address to go to instead.
    then: Callable[[Any, str], str] | None = None
    # Harmless twice, so it takes no token.
    repeatable: bool = False
    # Hard work for someone with no seat, which counts against their address.
    costly: bool = False
    # Leaves what it found on the page, which is shown at once: a redirect would lose it.
    preview: bool = False
    # Whether it is a roll, where that does not follow from whether its input takes faces.
    rolls: bool | None = None
    # Its handler returns a `Staging`.
    staged: bool = False

    @property
    def rolls_openly(self) -> bool:
        fields = self.params.model_fields if self.params else {}
        return ("dice" in fields if self.rolls is None else self.rolls) and "secret" not in fields


class _Options(TypedDict, total=False):
    notice: str | Callable[[Any], str]
    then: Callable[[Any, str], str]
    repeatable: bool
    costly: bool
    preview: bool
    rolls: bool
    staged: bool


_Last = Source[A] | type[A]
_Result = str | Staging | None


@overload
def action(
    handler: Callable[[A], _Result], a: _Last[A], /, **options: Unpack[_Options]
) -> Action: ...
@overload
def action(
    handler: Callable[[A, B], _Result], a: Source[A], b: _Last[B], /, **options: Unpack[_Options]
) -> Action: ...
@overload
def action(
    handler: Callable[[A, B, C], _Result],
    a: Source[A],
    b: Source[B],
    c: _Last[C],
    /,
    **options: Unpack[_Options],
) -> Action: ...
@overload
def action(
    handler: Callable[[A, B, C, D], _Result],
    a: Source[A],
    b: Source[B],
    c: Source[C],
    d: _Last[D],
    /,
    **options: Unpack[_Options],
) -> Action: ...
def action(
    handler: Callable[..., _Result], /, *arguments: Any, **options: Unpack[_Options]
) -> Action:
    """One argument for each of the handler's. An `Input` class, last, is read from the form."""
    sources = tuple(each for each in arguments if isinstance(each, Source))
    params = arguments[-1] if len(sources) < len(arguments) else None
    return Action(handler, sources, params, **options)
