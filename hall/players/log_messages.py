"""The log's sentence for each action of this feature."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "player.brought_in": _("Added this event's entries to the organiser's players: {players} in all."),
    "player.merged": _("Matched {player} with a player from other events."),
    "player.opened": _("{player} opened their page through their personal link."),
    "player.split": _("Split {player} from a player with whom they had been matched."),
    "ranking_site.on": _("Turned on the export for {site}."),
    "ranking_site.off": _("Turned off the export for {site}."),
}
