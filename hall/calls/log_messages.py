"""The log's sentence for each action of this feature."""

from tournament.words import gettext_lazy as _

SENTENCES = {
    "call.made": _("{round}, table {table}: called a judge."),
    "call.withdrawn": _("{round}, table {table}: withdrew their call for a judge."),
    "call.reported": _("{round}, table {table}: a spectator reported something."),
    "call.claimed": _("{round}, table {table}: took the call."),
    "call.closed": _("{round}, table {table}: closed the call. Note: {note}"),
}
