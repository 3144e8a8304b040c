"""The page where a GM connects a Discord channel."""

from typing import Any

from django.http import HttpResponse
from django.urls import path

from charforge.discord import channel
from charforge.web.actions import (
    SEAT,
    action,
)
from charforge.web.forms import FormState
from charforge.web.views.seated import CampaignPage
from rolls.i18n import gettext_noop


class DiscordPage(CampaignPage):
    template = "campaign/discord.html"
    live = False
    actions = {
        "connect": action(
            channel.change_channel,
            SEAT,
            channel.ChangeChannelInput,
            notice=gettext_noop("Connected. Send a test message to be sure."),
        ),
        "choose": action(
            channel.change_channel, SEAT, channel.ChangeChannelInput, notice=gettext_noop("Saved.")
        ),
        "test": action(
            channel.send_test, SEAT, notice=gettext_noop("A test message is on its way.")
        ),
        "disconnect": action(channel.disconnect, SEAT, notice=gettext_noop("Disconnected.")),
    }

    def load(self) -> None:
        super().load()
        self.channel = channel.channel_of(self.seat)

    def context(self) -> dict[str, Any]:
        return super().context() | {"channel": self.channel}

    def render(
        self, extra: dict[str, Any], returned: FormState | None = None, status: int = 200
    ) -> HttpResponse:
        if returned and returned.typed:
            # The one field that is not given back: even mistyped, it is most of a secret.
            returned.typed.pop("url", None)
        return super().render(extra, returned, status)


urlpatterns = [path("", DiscordPage.as_view(), name="discord")]
