"""Reading a request into the input that its view takes: from a query, JSON or a multipart form."""

import json
from collections.abc import Callable
from functools import cache
from typing import IO, Any, get_type_hints

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import UnreadablePostError
from rest_framework.exceptions import APIException, ParseError, UnsupportedMediaType
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request

from charforge.core.errors import TooLarge
from charforge.core.inputs import Input, read_input
from charforge.core.uploads import DocumentInput, FileInput
from rolls.errors import BadInput
from rolls.i18n import _

# For the boundaries and the fields that come with a file.
_ROOM_BESIDE_A_FILE = 100_000


class LengthRequired(APIException):
    status_code = 411
    default_code = "length_required"


class JsonParser(BaseParser):
    """DRF's own has one size limit for every view, and quotes Python's errors."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        kind = parser_context["input"]
        is_document = issubclass(kind, DocumentInput)
        most = kind.most_bytes if is_document else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if parser_context["length"] > most:
            raise TooLarge("body", most)
        body = stream.read()
        if body.strip() and bare_type(media_type) != self.media_type:
            raise UnsupportedMediaType(media_type, _how_to_send(kind))
        return kind.holding(_json(body, kind.kept_as), body) if is_document else _json(body)


class FileFormParser(MultiPartParser):
    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        kind = parser_context["input"]
        too_large = TooLarge("file", kind.most_bytes, "file")
        if parser_context["length"] > kind.most_bytes + _ROOM_BESIDE_A_FILE:
            raise too_large
        try:
            form = super().parse(stream, media_type, parser_context)
        except RequestDataTooBig:
            raise too_large from None
        except (ParseError, LookupError):
            raise BadInput(_("The body is not a multipart form that can be read.")) from None
        if any(len(same_name) > 1 for _name, same_name in form.files.lists()):
            raise BadInput(_("Send one file at a time."), "file")
        return form.data.dict() | {name: kind.receive(file) for name, [file] in form.files.lists()}


def bare_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


@cache
def input_of(handler: Callable[..., object]) -> type[Input] | None:
    return get_type_hints(handler).get("params")


def read_body(kind: type[Input], request: Request) -> Input:
    length = request.headers.get("Content-Length")
    # Django reads such a body as empty, and `{}` would make a roll that nobody asked for.
    if "Transfer-Encoding" in request.headers and not length:
        raise LengthRequired(_("Send the body with a Content-Length, not in chunks."))
    try:
        request.parser_context |= {"input": kind, "length": int(length or 0)}
        data = request.data
    except (UnreadablePostError, ValueError):
        raise BadInput(_("The body did not arrive whole.")) from None
    if issubclass(kind, DocumentInput):
        # DRF gives an empty body to no parser.
        return data if isinstance(data, kind) else kind.holding({}, b"")
    return read_input(kind, data)


def _how_to_send(kind: type[Input]) -> str:
    if not issubclass(kind, FileInput):
        return _("Send the body as JSON, with “Content-Type: application/json”.")
    return _(
        "Send the body as JSON, with “Content-Type: application/json”, "
        "or a file in a multipart form."
    )


def _json(body: bytes, kept_as: Callable[[dict[str, object]], object] | None = None) -> object:
    if not body.strip():
        return {}
    try:
        return json.loads(body, object_hook=kept_as)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        detail = _("The body is not valid JSON: see line {line}, column {column}.", **place)
    except UnicodeDecodeError:
        detail = _("The body is not UTF-8 text.")
    except ValueError:
        detail = _("The body holds a number that is far too large.")
    except RecursionError:
        detail = _("The body is nested too deeply.")
    raise BadInput(detail)
