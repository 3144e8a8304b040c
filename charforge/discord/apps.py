from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "charforge.discord"
    # Released databases record its migrations under this label.
    label = "exchange"
