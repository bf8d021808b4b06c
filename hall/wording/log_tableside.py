"""Log sentences for what happens at a table."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "muster.started": _("{round}, table {table}: the muster of {player} v {other} began."),
    "muster.reopened": _("{round}, table {table}: reopened the muster of {player} v {other}."),
    "muster.cards": _("{round}, table {table}: {player} and {other} muster with cards."),
    "muster.revealed": _("{round}, table {table}: the teams of {player} and {other} were revealed."),
    "muster.leader_chosen": _("{round}, table {table}: chose {model} to lead the opponent's team."),
    "muster.model_removed": _("{round}, table {table}: removed {model} from the opponent's team."),
    "secondaries.rolled": _("{round}, table {table}: rolled their secret secondaries."),
    "mission.rolled": _("Rolled for the mission: {mission}."),
    "primaries.rolled": _("Rolled the primary objectives of round {number}: {primaries}."),
    "clock.table_extended": _("{round}, table {table}: extra time is now {minutes} minutes."),
    "call.made": _("{round}, table {table}: called a judge."),
    "call.withdrawn": _("{round}, table {table}: withdrew their call for a judge."),
    "call.reported": _("{round}, table {table}: a spectator reported something."),
    "call.claimed": _("{round}, table {table}: took the call."),
    "call.closed": _("{round}, table {table}: closed the call. Note: {note}"),
}
