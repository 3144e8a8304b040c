from charforge.api.callers import Member
from charforge.api.routes import CAMPAIGN, Routes
from charforge.discord import channel
from charforge.discord.channel import ChangeChannelInput, Channel

routes = Routes("Discord")

DISCORD = CAMPAIGN + "discord/"


@routes.get(DISCORD)
def read_discord(member: Member) -> Channel:
    """See what is posted to Discord, and whether it gets there (GM)"""
    return channel.channel_of(member.seat)


@routes.patch(DISCORD)
def change_discord(member: Member, params: ChangeChannelInput) -> Channel:
    """Connect a channel, or choose what is posted to it (GM)"""
    member.do(channel.change_channel, params)
    return read_discord(member)


@routes.post(DISCORD + "test/", status=202)
def send_discord_test(member: Member) -> Channel:
    """Put a test message in the outbox (GM)"""
    member.do(channel.send_test)
    return read_discord(member)


@routes.delete(DISCORD)
def disconnect_discord(member: Member) -> None:
    """Forget the webhook, and whatever was not yet posted (GM)"""
    member.do(channel.disconnect)
