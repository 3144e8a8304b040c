"""The format of a body and of an answer."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from charforge.api.parsers import FileFormParser, JsonParser, bare_type
from charforge.core.uploads import FileInput


class OneFormat(BaseContentNegotiation):
    """Each view has one format, which serves a client better than a 406 would."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        """The JSON parser gets every other type too, since a blank body of any type means `{}`."""
        is_form = bare_type(request.content_type) == FileFormParser.media_type
        takes_file = issubclass(request.parser_context["input"], FileInput)
        wanted = FileFormParser if is_form and takes_file else JsonParser
        return next(parser for parser in parsers if isinstance(parser, wanted))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class JsonRenderer(BaseRenderer):
    """Pydantic's encoder, which writes a ruleset and a time just as the schema describes them."""

    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        return b"" if data is None else to_json(data)
