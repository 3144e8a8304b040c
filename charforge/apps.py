from importlib import import_module

from django.apps import AppConfig
from django.utils import translation

from rolls import i18n


class CharforgeConfig(AppConfig):
    name = "charforge"

    def ready(self) -> None:
        i18n.install(translation)
        # Any reader of the log needs the phrases of a stat block's warnings.
        import_module("charforge.importexport.stat_block.reading")
