"""How a league is played, in sentences for its players."""

from rulepacks.language import gettext as _
from rulepacks.pack import Pack
from rulepacks.words import count


def games_in_words(pack: Pack) -> list[str]:
    """Who plays whom, in a league with no draw."""
    league, has_groups = pack.league, bool(pack.first_stage.pod_size)
    if not league.is_free:
        who = _("You play everyone in your pod once.") if has_groups else _("You play everyone once.")
        return [who, _("Each round gives you some of those games, to arrange with your opponents.")]
    said = [
        _("Arrange games with anyone in your pod.") if has_groups else _("Arrange games with anyone."),
        _("One of you logs the game by the round's last day, and it counts once the other confirms it."),
    ]
    if most := league.most_meetings:
        cap = _("In a round you can play at most {games} against one opponent.")
        said.append(cap.format(games=count(most, "game")))
    return said
