"""Log sentences for what happens at a table."""

SENTENCES = {
    "muster.started": "{round}, table {table}: the muster of {0} v {1} began.",
    "muster.reopened": "{round}, table {table}: reopened the muster of {0} v {1}.",
    "muster.cards": "{round}, table {table}: {0} and {1} muster with cards.",
    "muster.revealed": "{round}, table {table}: the teams of {0} and {1} were revealed.",
    "muster.leader_chosen": "{round}, table {table}: chose {model} to lead the opponent's team.",
    "muster.model_removed": "{round}, table {table}: removed {model} from the opponent's team.",
    "secondaries.rolled": "{round}, table {table}: rolled their secret secondaries.",
    "mission.rolled": "Rolled for the mission: {mission}.",
    "primaries.rolled": "Rolled the primary objectives of round {number}: {primaries}.",
    "clock.table_extended": "{round}, table {table}: extra time is now {minutes} minutes.",
    "call.made": "{round}, table {table}: called a judge.",
    "call.withdrawn": "{round}, table {table}: withdrew their call for a judge.",
    "call.reported": "{round}, table {table}: a spectator reported something.",
    "call.claimed": "{round}, table {table}: took the call.",
    "call.closed": "{round}, table {table}: closed the call. Note: {note}",
}
