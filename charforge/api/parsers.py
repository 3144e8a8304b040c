"""Reading a request into the input that its view takes: from a query, JSON or a multipart form."""

import json
import shutil
from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import IO, Any, get_type_hints

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import UnreadablePostError
from rest_framework.exceptions import APIException, ParseError, UnsupportedMediaType
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request

from charforge.core.downloads import temporary_file
from charforge.core.errors import TooLarge
from charforge.core.inputs import Input, read_input
from charforge.core.json_stream import Bounds, JsonStream, NotJson
from charforge.core.uploads import DocumentInput, FileInput
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.messages import Complaint

# For the boundaries and the fields that come with a file.
_ROOM_BESIDE_A_FILE = 100_000
# The largest ruleset has 40,000.
_BOUNDS = Bounds(tokens=100_000)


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
        is_json = bare_type(media_type) == self.media_type
        if is_document and is_json:
            # It is read more than once: for its digest, and then by its view.
            copy = temporary_file()
            shutil.copyfileobj(stream, copy)
            return kind.holding(copy)
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        if body.strip() and not is_json:
            raise UnsupportedMediaType(media_type, _how_to_send(kind))
        return _json(body)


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
        return data if isinstance(data, kind) else kind.holding(BytesIO(b"{}"))
    return read_input(kind, data)


def _how_to_send(kind: type[Input]) -> str:
    if not issubclass(kind, FileInput):
        return _("Send the body as JSON, with “Content-Type: application/json”.")
    return _(
        "Send the body as JSON, with “Content-Type: application/json”, "
        "or a file in a multipart form."
    )


def _json(body: bytes) -> object:
    if not body.strip():
        return {}
    try:
        if len(body) > _BOUNDS.tokens:
            # Parsed, 2 MB of brackets would take 60.
            JsonStream(BytesIO(body), _BOUNDS).value(_BOUNDS)
        return json.loads(body)
    except (json.JSONDecodeError, NotJson) as error:
        place = {"line": error.lineno, "column": error.colno}
        detail = _("The body is not valid JSON: see line {line}, column {column}.", **place)
    except Complaint as fault:
        detail = fault.about(_("The body"))
    except UnicodeDecodeError:
        detail = _("The body is not UTF-8 text.")
    except ValueError:
        detail = _("The body holds a number that is far too large.")
    except RecursionError:
        detail = _("The body is nested too deeply.")
    raise BadInput(detail)
