"""The log's sentence for each action of this feature."""

from tournament.words import gettext_lazy as _

SENTENCES = {
    "muster.started": _("{round}, table {table}: the muster of {player} v {other} began."),
    "muster.reopened": _("{round}, table {table}: reopened the muster of {player} v {other}."),
    "muster.cards": _("{round}, table {table}: {player} and {other} muster with cards."),
    "muster.revealed": _("{round}, table {table}: the teams of {player} and {other} were revealed."),
    "muster.leader_chosen": _("{round}, table {table}: chose {model} to lead the opponent's team."),
    "muster.model_removed": _("{round}, table {table}: removed {model} from the opponent's team."),
}
