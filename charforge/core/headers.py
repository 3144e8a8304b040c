"""Response headers that keep a table's pages to the table."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

DEFAULT_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    # A page from the cache would show an old sheet, and offer a form token that is spent.
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}


def private_by_default(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        for header, value in DEFAULT_HEADERS.items():
            response.headers.setdefault(header, value)
        return response

    return middleware
