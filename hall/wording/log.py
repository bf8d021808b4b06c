"""The sentence for each line of the log. ``{0}`` and ``{1}`` are its entries; the rest are its details."""

from collections.abc import Mapping

from hall.wording import log_data, log_event, log_tableside
from rulepacks.pack import Pack
from rulepacks.words import listed
from tournament.models import LogLine

SENTENCES = log_event.SENTENCES | log_tableside.SENTENCES | log_data.SENTENCES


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
