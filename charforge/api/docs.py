"""The OpenAPI schema, and the page that shows it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from charforge.headers import private_by_default


@private_by_default
@require_safe
def _swagger(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


@cache
def openapi_schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class SchemaView(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        return Response(openapi_schema())


@csrf_exempt
def docs_page(request: HttpRequest) -> HttpResponse:
    response = _swagger(request)
    # Swagger's page styles itself inline. Its scripts stay under the site's policy.
    response["Content-Security-Policy"] += "; style-src 'self' 'unsafe-inline'"
    return response
