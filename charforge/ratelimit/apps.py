from django.apps import AppConfig


class RateLimitConfig(AppConfig):
    name = "charforge.ratelimit"
    # Released databases record its migrations under this label.
    label = "limits"
