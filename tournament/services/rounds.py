"""A round's life after it is drawn: published, finished, or thrown away as a draft."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournament.models import Event, Game, Round
from tournament.services.change import Change
from tournament.services.missions import give_mission


def open_rounds(change: Change, rounds: Sequence[Round], *, mission: str) -> None:
    """Shows drafts to the players. The caller has checked that they still stand."""
    event = change.event
    give_mission(change, rounds, mission)
    chosen = Round.objects.filter(pk__in=[round_.pk for round_ in rounds])
    begins_stage = not rounds[0].pod.stage.pods.filter(rounds__state__in=_SHOWN).exists()
    chosen.update(state=Round.State.PUBLISHED)
    Game.objects.filter(round__in=chosen, kind=Game.Kind.BYE).update(state=Game.State.CONFIRMED)
    close_finished(chosen)
    if not event.has_started:
        event.state = Event.State.RUNNING
        event.save(update_fields=["state"])
    for round_ in rounds:
        change.log("round.published", round=str(round_), mission=round_.mission, public=True)
    change.refresh_phones_where(Q() if begins_stage else Q(seats__game__round__in=chosen))
    change.refresh_standings()


_SHOWN = (Round.State.PUBLISHED, Round.State.FINISHED)


def close_finished(rounds: QuerySet[Round]) -> None:
    out = Game.objects.filter(round=OuterRef("pk")).exclude(state=Game.State.CONFIRMED)
    rounds.filter(~Exists(out), state=Round.State.PUBLISHED).update(state=Round.State.FINISHED)


def remove_drafts(change: Change, rounds: QuerySet[Round], *, stale: bool = False) -> None:
    """Each is counted in the public log, so that nobody can fish for a draw unseen."""
    drafts = rounds.filter(state=Round.State.DRAFT)
    for round_ in drafts.select_related("pod__stage"):
        change.log("round.outdated" if stale else "round.discarded", round=str(round_), public=True)
    drafts.delete()
    # A stage that has no round left is formed afresh, from whoever is present by then.
    change.event.stages.filter(~Exists(Round.objects.filter(pod__stage=OuterRef("pk")))).delete()
