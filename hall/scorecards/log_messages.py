"""The log's sentence for each action of this feature."""

from tournament.words import gettext_lazy as _

SENTENCES = {
    "secondaries.rolled": _("{round}, table {table}: rolled their secret secondaries."),
}
