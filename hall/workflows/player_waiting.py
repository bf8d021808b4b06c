"""What a player with no game to play is waiting for, as a headline and a sentence."""

from functools import lru_cache
from uuid import UUID

from hall.wording.reasons import why_paired
from rulepacks.plan import has_cut
from rulepacks.words import count, ordinal
from tournament.models import Entry, Event, Membership, Round, Stage
from tournament.queries.games import GameView
from tournament.queries.play import load_play
from tournament.queries.sign_up import flights_open_to_sign_up, is_open_to_sign_up
from tournament.queries.standings import standings


def waiting_for(event: Event, entry: Entry, games: list[GameView]) -> tuple[str, str]:
    if event.is_finished:
        return _placing(event, entry), "Thank you for playing."
    if entry.has_dropped:
        return "You have dropped", "Your results stay. If this is a mistake, ask at the desk."
    if entry.is_waiting:
        ahead = event.entries.filter(status=Entry.Status.WAITING, created_at__lt=entry.created_at).count()
        return (
            f"You are {ordinal(ahead + 1)} on the waiting list",
            "The event is full. You move up when someone withdraws.",
        )
    if not entry.checked_in:
        flight = f" Your flight is {entry.flight}." if entry.flight and not games else ""
        where = "" if event.self_check_in else " at the desk"
        detail = f"Check in{where} when you arrive: only those who have are paired."
        return "Check in again" if games else "You are signed up", detail + flight
    if entry.is_spare:
        return "You are a spare player", "When someone needs an opponent, your table appears here."
    if not (games or is_open_to_sign_up(event) or entry.memberships.exists()):
        return "No round is left to join", "Every pod has begun its last round. Ask at the desk."
    if not games:
        return "You are checked in", "Your table appears here by itself when your round is published."
    return _between_rounds(event, entry, games[-1])


def _between_rounds(event: Event, entry: Entry, last: GameView) -> tuple[str, str]:
    stage, cut = last.round.pod.stage, event.pack.final_stage.cut
    if (
        not stage.is_final
        and event.stages.filter(number=Stage.FINAL, pods__rounds__state__in=Round.SHOWN).exists()
    ):
        if finalist := Membership.objects.filter(entry=entry, stage__number=Stage.FINAL).first():
            return (
                f"You are through, as seed {finalist.seed}",
                "Your table appears here when it is published.",
            )
        return f"The top {cut} are through", "You did not make the cut. Your place is under Standings."
    if stage.is_knockout and last.winner != entry:
        return "You are out of the knockout", "Your place appears here when the event finishes."
    if last.round.number < last.round.pod.round_count:
        coming = f"Round {last.round.number + 1} appears here by itself when it is published."
        if last.b:
            return "Result confirmed", coming
        headline = f"You missed round {last.round.number}" if last.is_missed else "You have a bye"
        return headline, f"{why_paired(last, event.pack)} {coming}"
    headline = f"You have played your {count(last.round.number, 'round')}"
    field = event.entries.filter(is_spare=False).count() if flights_open_to_sign_up(event) else stage.entrants
    if not stage.is_final and has_cut(event.pack, field):
        return headline, f"The top {cut} are announced here when everyone has finished."
    return headline, "Your place appears here when the final ranking is published."


@lru_cache(maxsize=16)
def _final_places(event: Event, as_of: tuple[object, ...]) -> dict[UUID, int]:
    """Every phone asks at the same moment, so they share one working-out."""
    return {row.entry.pk: row.rank for row in standings(load_play(event))}


def _placing(event: Event, entry: Entry) -> str:
    places = _final_places(event, (event.created_at, event.version))
    if entry.pk not in places:
        return "The event has finished"
    return f"You finished {ordinal(places[entry.pk])} of {len(places)}"
