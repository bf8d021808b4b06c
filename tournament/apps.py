from django.apps import AppConfig
from django.utils import translation

from rulepacks.language import translate_with


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        translate_with(translation)
