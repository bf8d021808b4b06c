"""The sentence for each line of the log. ``{0}`` and ``{1}`` are its entries; the rest are its details."""

from collections.abc import Mapping

from rulepacks.pack import Pack
from rulepacks.words import listed
from tournament.models import LogLine

SENTENCES = {
    "event.created": "Created the event, for {pack}.",
    "event.details_changed": "Changed the event's details.",
    "event.finished": "Published the final ranking.",
    "event.reopened": "Reopened the event.",
    "rules.changed": "Changed the rule “{key}” from {before} to {after}.",
    "tie.settled": "Settled a tie in this order: {all}. {note}",
    "table.in_use": "Set table {table} in use, named: {name}.",
    "table.out_of_use": "Took table {table} out of use.",
    "staff.invited": "Made an invitation for the role of {role}.",
    "staff.invitation_withdrawn": "Withdrew an invitation.",
    "staff.joined": "Joined the staff as {role}.",
    "staff.removed": "Removed {name} from the staff.",
    "entry.signed_up": "Signed up {0}.",
    "entry.spare_added": "Added {0} as a spare player.",
    "entry.edited": "Changed the details of {0}.",
    "entry.checked_in": "Checked in {0}.",
    "entry.check_in_undone": "Undid the check-in of {0}.",
    "entry.dropped": "Dropped {0}.",
    "entry.reinstated": "Reinstated {0}.",
    "entry.link_replaced": "Replaced the link of {0}.",
    "entry.joined_late": "{0} arrived late, and joined {pod}.",
    "entry.moved": "Moved {0} from {before} to {after}; both drafts were discarded and drawn again.",
    "roster.handed_in": "Handed in version {version} of the roster of {0}.",
    "roster.approved": "Approved the roster of {0}.",
    "roster.overruled": "Approved the roster of {0} despite an error: {note}",
    "roster.returned": "Returned the roster of {0}: {note}",
    "roster.unit_barred": "Barred {unit} from the roster of {0}: {note}",
    "roster.bar_lifted": "Lifted the bar on {unit} in the roster of {0}.",
    "arranged.barred": "Barred {0} and {1} from meeting.",
    "arranged.grudge": "Arranged a round 1 grudge match between {0} and {1}.",
    "arranged.bye": "Awarded {0} a bye in round 1.",
    "arranged.removed": "Removed what was arranged for {all}.",
    "pairing.requested": "Asked for a draw.",
    "stage.formed": "Formed the first stage. Players: {players}; pods: {pods}.",
    "stage.cut": "Made the cut to the top {players}.",
    "round.drawn": "{round}: drawn as a draft.",
    "round.discarded": "{round}: a draft was discarded.",
    "round.outdated": "{round}: a draft was discarded, since players or results had changed.",
    "round.swapped": "{round}: swapped {0} and {1} by hand.",
    "round.bye_given": "{round}: gave {0} a bye instead of the spare player.",
    "round.spare_given": "{round}: gave {0} the spare player instead of a bye.",
    "round.published": "{round}: published. Mission: {mission}.",
    "clock.started": "Started the clock of {rounds}.",
    "clock.paused": "Paused the clock of {rounds}.",
    "clock.resumed": "Resumed the clock of {rounds}.",
    "clock.extended": "Added {minutes} minutes to {rounds}.",
    "sheet.reported": "{round}, table {table}: reported {0} v {1} as {after}.",
    "sheet.disputed": "{round}, table {table}: disputed {0} v {1}, reporting {after}.",
    "sheet.confirmed": "{round}, table {table}: confirmed {0} v {1} as {after}.",
    "sheet.forfeited": "{round}, table {table}: recorded a forfeit; {0} v {1} counts as {after}.",
    "sheet.corrected": "{round}, table {table}: corrected {0} v {1}. VP were {before}, and are {after}.",
    "sheet.own_game": "{round}, table {table}: entered the result of their own game, being the only staff.",
}


def log_sentence(line: LogLine, names: Mapping[str, str], pack: Pack) -> str:
    entries = [names[entry_id] for entry_id in line.entry_ids]
    menu = pack.tiebreak_menu if line.details.get("key") == "ranking" else {}
    between = "–" if line.action.startswith("sheet.") else ", "
    details = {name: _shown(value, between, menu) for name, value in line.details.items()}
    if "key" in details:
        details["key"] = details["key"].replace("_", " ").replace(".", ": ")
    return SENTENCES[line.action].format(*entries, all=listed(entries), **details)


def _shown(value: object, between: str, menu: Mapping[str, str]) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and value:
        return between.join(_shown(item, between, menu) for item in value)
    if isinstance(value, dict):
        return str(value.get("name", value))
    return "none" if value in (None, "", []) else menu.get(str(value), str(value))
