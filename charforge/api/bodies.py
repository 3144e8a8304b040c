"""Reading a request's body: JSON, or a multipart form with a file."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, UnreadablePostError
from django.http.multipartparser import MultiPartParserError

from charforge.api.errors import HttpError
from charforge.core.errors import TooLarge
from charforge.core.inputs import Input, read_input
from charforge.core.uploads import DocumentInput, FileInput
from rolls.errors import BadInput

MULTIPART = "multipart/form-data"
# For the boundaries and the fields that come with a file.
_ROOM_BESIDE_A_FILE = 100_000


def input_in_body(kind: type[Input], request: HttpRequest) -> Input:
    if issubclass(kind, FileInput) and request.content_type == MULTIPART:
        return read_input(kind, _form(kind, request))
    most = (
        kind.most_bytes if issubclass(kind, DocumentInput) else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    )
    with _reading(request, most, TooLarge("body", most)):
        body = request.read()
    if body.strip() and request.content_type != "application/json":
        other = ", or a file in a multipart form" if issubclass(kind, FileInput) else ""
        raise HttpError(
            415, f"Send the body as JSON, with “Content-Type: application/json”{other}."
        )
    if issubclass(kind, DocumentInput):
        return kind.holding(_json(body, kind.kept_as), body)
    return read_input(kind, _json(body))


def _form(kind: type[FileInput], request: HttpRequest) -> dict[str, object]:
    too_large = TooLarge("file", kind.most_bytes, "file")
    with _reading(request, kind.most_bytes + _ROOM_BESIDE_A_FILE, too_large):
        # Django reads the form of a POST only.
        fields, files = request.parse_file_upload(request.META, request)  # type: ignore[arg-type]
    if any(len(same_name) > 1 for _, same_name in files.lists()):
        raise BadInput("Send one file at a time.", "file")
    return {**fields.dict(), **{name: kind.receive(file) for name, [file] in files.lists()}}


def _json(body: bytes, kept_as: Callable[[dict[str, object]], object] | None = None) -> object:
    if not body.strip():
        return {}
    try:
        return json.loads(body, object_hook=kept_as)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"The body is not valid JSON: see {place}.") from None
    except UnicodeDecodeError:
        raise BadInput("The body is not UTF-8 text.") from None
    except ValueError:
        raise BadInput("The body holds a number that is far too large.") from None
    except RecursionError:
        raise BadInput("The body is nested too deeply.") from None


@contextmanager
def _reading(request: HttpRequest, most: int, too_large: TooLarge) -> Iterator[None]:
    length = request.headers.get("Content-Length")
    # Django reads such a body as empty, and `{}` would make a roll that nobody asked for.
    if "Transfer-Encoding" in request.headers and not length:
        raise HttpError(411, "Send the body with a Content-Length, not in chunks.")
    try:
        if int(length or 0) > most:
            raise too_large
        yield
    except RequestDataTooBig:
        raise too_large from None
    except (MultiPartParserError, LookupError):
        raise BadInput("The body is not a multipart form that can be read.") from None
    except (UnreadablePostError, ValueError):
        raise BadInput("The body did not arrive whole.") from None
