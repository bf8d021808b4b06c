"""What staff should see to during play."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from pairing.queries.gaps import with_gaps
from pairing.queries.stages import cut_as_it_would_be
from rulepacks.words import listed
from tournament.access import Actor
from tournament.models import Game, Sanction
from tournament.queries.play import Play

MOST_SHOWN = 12


@dataclass(frozen=True)
class Need:
    sentence: str
    button: str
    url: str
    table: int | None = None
    tone: str = "bad"


def needs(play: Play, by: Actor) -> list[Need]:
    if play.event.is_finished:
        return []
    found = [*_at_tables(play), *(_of_organisers(play) if by.is_organiser else ())]
    return (found + list(_watches(play) if by.is_judge else ()))[:MOST_SHOWN]


def _url(play: Play, page: str, *args: object) -> str:
    return reverse(page, args=[play.event.slug, *args])


def _at_tables(play: Play) -> Iterator[Need]:
    latest = {pod.latest.round for stage in play.announced_stages[-1:] for pod in stage.pods if pod.latest}
    for game in play.games_out:
        url, players = _url(play, "game", game.id), f"{game.a} v {game.b}"
        if game.state == Game.State.DISPUTED:
            yield Need(f"{game.a} and {game.b} sent different sheets.", "Compare sheets", url, game.table)
        elif any(entry.has_dropped for entry in game.players):
            yield Need(
                f"{players} has no result, and one has dropped.", "Enter a result or forfeit", url, game.table
            )
        elif game.round not in latest:
            yield Need(
                f"{game.round}: {players} needs its result again.", "Enter the result", url, game.table
            )


def _of_organisers(play: Play) -> Iterator[Need]:
    if seeds := cut_as_it_would_be(play):
        finalists = play.stages[1].members
        moves = {
            "in": [e for e in seeds if e not in finalists],
            "out": [e for e in finalists if e not in seeds],
        }
        effect = ", and ".join(f"{listed(who)} {way}" for way, who in moves.items() if who) or "other seeds"
        sentence = f"If the cut were made now, it would have {effect}."
        yield Need(sentence, "Look at the cut", _url(play, "repairs") + "#cut", tone="wait")
    for entry, rounds in with_gaps(play).items():
        sentence = f"{entry} has no game in round {listed(round_.number for round_ in rounds)}."
        yield Need(sentence, "Bring them in", _url(play, "entry", entry.pk), tone="wait")


def _watches(play: Play) -> Iterator[Need]:
    watches = play.event.sanctions.filter(kind=Sanction.Kind.WATCH, taken_back_at=None)
    watched = set(watches.values_list("entry", flat=True))
    for game in play.games_out:
        for entry in (entry for entry in game.players if entry.pk in watched):
            url = _url(play, "conduct", entry.pk)
            yield Need(f"{entry} is being watched for slow play.", "Their conduct", url, game.table, "wait")
