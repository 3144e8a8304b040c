"""Reading a request's JSON."""

import json

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, UnreadablePostError

from charforge.api.errors import HttpError
from rolls.errors import BadInput


def json_body(request: HttpRequest) -> object:
    body = _bytes_of(request)
    if not body.strip():
        return {}
    if request.content_type != "application/json":
        raise HttpError(415, "Send the body as JSON, with “Content-Type: application/json”.")
    try:
        return json.loads(body)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"The body is not valid JSON: see {place}.") from None
    except UnicodeDecodeError:
        raise BadInput("The body is not UTF-8 text.") from None
    except ValueError:
        raise BadInput("The body holds a number that is far too large.") from None
    except RecursionError:
        raise BadInput("The body is nested too deeply.") from None


def _bytes_of(request: HttpRequest) -> bytes:
    # Django reads such a body as empty, and `{}` would make a roll that nobody asked for.
    if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
        raise HttpError(411, "Send the body with a Content-Length, not in chunks.")
    try:
        return request.body
    except RequestDataTooBig:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        raise HttpError(413, f"The body is too large: the most is {most:,} bytes.") from None
    except (UnreadablePostError, ValueError):
        raise BadInput("The body did not arrive whole.") from None
