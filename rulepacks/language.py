"""gettext for the packages that do not import Django. Django supplies its catalogue at start-up."""

from gettext import NullTranslations
from typing import Protocol

from rulepacks.roster_word import reworded
from rulepacks.table_word import renumbered


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_catalogue: Catalogue = NullTranslations()


def translate_with(catalogue: Catalogue) -> None:
    global _catalogue
    _catalogue = catalogue


def gettext(message: str) -> str:
    return renumbered(reworded(_catalogue.gettext(message)))


def ngettext(singular: str, plural: str, number: int) -> str:
    return renumbered(reworded(_catalogue.ngettext(singular, plural, number)))


def gettext_noop(message: str) -> str:
    """Mark a constant for translation. Pass it to ``gettext`` where it is shown."""
    return message
