"""What the players of a game were paired on, in words."""

from django.utils.translation import gettext as _

from rulepacks.pack import Pack
from rulepacks.words import count, figure
from tournament.queries.matches import Meeting


def paired_by(game: Meeting, pack: Pack) -> list[str]:
    """The names of the tie-breaks that it was paired by. The first made the brackets."""
    return [pack.tiebreak_menu.get(key, key) for key in game.reason.get("by", ["points"])]


def brackets_of(game: Meeting, pack: Pack) -> list[str]:
    """Each player's bracket: “6 points”, “2.5 wins” or “Total VP 80”."""
    key, values = game.reason.get("by", ["points"])[0], game.reason["points"]
    if key in ("points", "wins", "record"):  # in a record, a drawn game is half a win
        return [count(value, "point" if key == "points" else "win") for value in values]
    name = paired_by(game, pack)[0]
    return [_("{tiebreak} {value}").format(tiebreak=name, value=figure(value)) for value in values]


def seeds_of(game: Meeting) -> list[str]:
    return [_("seed {seed}").format(seed=seed) if seed else _("no seed") for seed in game.reason["seeds"]]


def in_a_sentence(name: str) -> str:
    """A tie-break's name without its capital, unless it starts with one such as VP."""
    return name[0].lower() + name[1:] if name[1:2].islower() else name
