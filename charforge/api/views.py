"""The one view behind every endpoint."""

from collections.abc import Mapping
from typing import Any, NoReturn

from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from charforge.api.bodies import input_in_body
from charforge.api.callers import Member, Visitor, offer_passphrase, seat_of
from charforge.api.errors import HttpError
from charforge.api.routes import Endpoint
from charforge.core.downloads import Download
from charforge.core.inputs import Input, read_input
from charforge.ratelimit.guards import RequestLimits, limiting


class Resource(APIView):
    """One path, and its endpoints by method."""

    endpoints: Mapping[str, Endpoint] = {}

    def answer(self, request: Request, **ids: Any) -> HttpResponse:
        endpoint = self.endpoints["GET" if request.method == "HEAD" else str(request.method)]
        with limiting(limits := RequestLimits(request._request)):
            _check_limits(endpoint, limits)
            caller = _caller(endpoint, request._request, ids.pop("campaign", None))
            params = {"params": caller.params} if endpoint.takes else {}
            body = endpoint.handler(caller, **ids, **params)
        if isinstance(body, Download):
            return body.response()
        return Response(body, 204 if body is None else endpoint.status)

    get = post = put = patch = delete = answer


class Nowhere(APIView):
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        hint = "/api/v1/docs/ lists them" if request.path.endswith("/") else "each ends in a slash"
        raise HttpError(404, f"The API has no such path: {hint}.")


def _check_limits(endpoint: Endpoint, limits: RequestLimits) -> None:
    """Before the body is read, so that a refusal is quick."""
    if endpoint.founds:
        offer_passphrase(limits)
    if endpoint.costly:
        limits.start_costly_work()


def _caller(endpoint: Endpoint, request: HttpRequest, campaign_id: str | None) -> Visitor:
    if not endpoint.needs_key:
        return Visitor(request, _input(endpoint, request))
    seat = seat_of(request, campaign_id, even_if_deleted=endpoint.even_if_deleted)
    return Member(request, _input(endpoint, request), seat)


def _input(endpoint: Endpoint, request: HttpRequest) -> Input:
    if endpoint.method != "GET":
        # A write that takes no fields still refuses any, as the others refuse a misspelt one.
        return input_in_body(endpoint.takes or Input, request)
    return read_input(endpoint.takes, request.GET.dict()) if endpoint.takes else Input()
