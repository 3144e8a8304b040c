import codecs
import os
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.core.handlers.wsgi import WSGIHandler
from django.utils.http import parse_header_parameters

from charforge.core.headers import DEFAULT_HEADERS

# Django decodes queries and forms in the charset that a request names. Some other codecs cannot
# decode text at all, and some can spell lone surrogates, which no page could show.
_CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")
_UNREADABLE = (
    b'{"code": "invalid", "detail": "The Content-Type header cannot be read.", "field": null}'
)


class Application(WSGIHandler):
    """Django reads Content-Type while it builds a request, where no view can catch a failure."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        if _is_readable(environ.get("CONTENT_TYPE", "")):
            return super().__call__(environ, start_response)
        return _refuse(start_response)


def _is_readable(content_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(content_type)
        return codecs.lookup(parameters.get("charset", "utf-8")).name in _CHARSETS
    except (LookupError, ValueError):
        return False


def _refuse(start_response: StartResponse) -> Iterable[bytes]:
    status = HTTPStatus.BAD_REQUEST
    headers = {"Content-Type": "application/json", **DEFAULT_HEADERS}
    start_response(f"{status.value} {status.phrase}", list(headers.items()))
    return [_UNREADABLE]


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "charforge.settings")
django.setup(set_prefix=False)
application = Application()
