from django.apps import AppConfig
from django.utils import translation

from rolls import i18n


class CharforgeConfig(AppConfig):
    name = "charforge"

    def ready(self) -> None:
        i18n.install(translation)
