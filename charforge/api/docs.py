"""The OpenAPI schema, the page that shows it, and the 404 that points there."""

from functools import cache
from typing import Any, NoReturn

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from charforge.core.headers import private_by_default
from rolls.i18n import _


@cache
def openapi_schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class SchemaView(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        return Response(openapi_schema())


class DocsView(APIView):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        response = private_by_default(_swagger)(request._request)
        # Swagger's page styles itself inline. Its scripts stay under the site's policy.
        response["Content-Security-Policy"] += "; style-src 'self' 'unsafe-inline'"
        return response


class Nowhere(APIView):
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        if request.path.endswith("/"):
            raise NotFound(_("The API has no such path: /api/v1/docs/ lists them."))
        raise NotFound(_("The API has no such path: each ends in a slash."))


def _swagger(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")
