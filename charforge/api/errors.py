"""Every failure as JSON with a `detail` that a player could read."""

import logging

from django.core.exceptions import SuspiciousOperation
from django.http import JsonResponse
from rest_framework.exceptions import APIException
from typing_extensions import TypedDict

from charforge.core.db.outages import RETRY_AFTER_SECONDS, report_outage
from charforge.core.errors import TooFast, status_and_code
from rolls.errors import DomainError
from rolls.i18n import _

CHALLENGE = 'Bearer realm="charforge"'

logger = logging.getLogger(__name__)


class Error(TypedDict):
    """`code` is the same in any language. `field` names the input at fault, if one is."""

    code: str
    detail: str
    field: str | None


def explain(error: Exception, context: object) -> JsonResponse:
    if isinstance(error, DomainError):
        response = _failure(*status_and_code(error), error.detail, error.field)
        if isinstance(error, TooFast):
            response["Retry-After"] = error.seconds
        return response
    if isinstance(error, APIException):
        return _failure(error.status_code, error.default_code, str(error.detail))
    if isinstance(error, SuspiciousOperation):
        return _failure(400, "invalid", _("The request cannot be read."))
    if outage := report_outage(error):
        detail = _("{outage} Sending the same Idempotency-Key again is safe.", outage=outage)
        return _failure(503, "unavailable", detail)
    logger.error("An API request failed", exc_info=error)
    detail = _("The server failed. Sending the same Idempotency-Key again is safe.")
    return _failure(500, "error", detail)


def _failure(status: int, code: str, detail: str, field: str | None = None) -> JsonResponse:
    # Its escaped output survives any text that an error quotes, lone surrogates included.
    response = JsonResponse(Error(code=code, detail=detail, field=field), status=status)
    if status == 401:
        response["WWW-Authenticate"] = CHALLENGE
    if status == 503:
        response["Retry-After"] = RETRY_AFTER_SECONDS
    return response
