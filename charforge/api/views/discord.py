from rest_framework.decorators import action
from rest_framework.request import Request

from charforge.api.responses import Accepted, NoContent, Ok
from charforge.api.views.base import BaseCampaignViewSet
from charforge.discord import channel
from charforge.discord.channel import ChangeChannelInput, Channel


class DiscordViewSet(BaseCampaignViewSet):
    @action(detail=True, url_path="discord")
    def read_discord(self, request: Request) -> Ok[Channel]:
        """See what is posted to Discord, and whether it gets there (GM)"""
        return Ok(channel.channel_of(self.seat))

    @read_discord.mapping.patch
    def change_discord(self, request: Request, params: ChangeChannelInput) -> Ok[Channel]:
        """Connect a channel, or choose what is posted to it (GM)"""
        self.perform(channel.change_channel, params)
        return Ok(channel.channel_of(self.seat))

    @read_discord.mapping.delete
    def disconnect_discord(self, request: Request) -> NoContent:
        """Forget the webhook, and whatever was not yet posted (GM)"""
        self.perform(channel.disconnect)
        return NoContent()

    @action(["post"], detail=True, url_path="discord/test")
    def send_discord_test(self, request: Request) -> Accepted[Channel]:
        """Put a test message in the outbox (GM)"""
        self.perform(channel.send_test)
        return Accepted(channel.channel_of(self.seat))
