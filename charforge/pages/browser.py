"""The one cookie that stands in for an account, and the seats that it holds."""

import re
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from charforge.campaigns.credentials import seats_of_browser
from charforge.campaigns.models import Seat
from charforge.campaigns.tokens import SECRET_PATTERN, new_secret

TOKEN_COOKIE = "charforge"
REAL_DICE_COOKIE = "charforge_real_dice"
# Browsers keep no cookie for longer.
LIFETIME_SECONDS = 400 * 24 * 60 * 60


class Browser:
    def __init__(self, request: HttpRequest) -> None:
        self._cookies = request.COOKIES
        self.rolls_real_dice = request.COOKIES.get(REAL_DICE_COOKIE) == "on"

    @cached_property
    def token(self) -> str:
        token = self._cookies.get(TOKEN_COOKIE, "")
        return token if re.fullmatch(SECRET_PATTERN, token) else new_secret()

    def seat(self, **where: object) -> Seat | None:
        return seats_of_browser(self.token).filter(**where).first()

    def remember(self, response: HttpResponseBase) -> None:
        _keep(response, TOKEN_COOKIE, self.token)
        if self.rolls_real_dice != (self._cookies.get(REAL_DICE_COOKIE) == "on"):
            _keep(response, REAL_DICE_COOKIE, "on" if self.rolls_real_dice else "off")


def _keep(response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=LIFETIME_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
