"""Repairs to pods, whole rounds and the cut."""

from pairing.queries.gaps import pod_of
from pairing.services.repairs.seats import require_singles
from rulepacks.language import gettext as _
from rulepacks.words import listed
from tournament.access import Actor, Duty
from tournament.errors import Conflict
from tournament.models import Entry, Event, Membership, Round
from tournament.queries.event_state import EventState, load_event_state
from tournament.services.change import Change, changing
from tournament.services.rounds import dissolve_idle_pods, remove_drafts, void_rounds


def change_pod(entry: Entry, pod_id: int, *, by: Actor) -> None:
    """Moves a player to another pod from the next round. Their results go with them."""
    with changing(entry.event, by) as change:
        state = _state_to_repair(change)
        require_singles(change.event)
        source, pods = pod_of(state, entry), state.stages[0].shown_pods
        target = next((pod for pod in pods if pod.pod.pk == pod_id and pod is not source), None)
        if len(state.announced_stages) > 1:
            raise Conflict(_("The final's pods follow from the seeds. Redo the cut instead."))
        if source is None or target is None:
            raise Conflict(
                _("Choose a player who is in a pod, and a different pod for {player}.").format(player=entry)
            )
        games = [game for game in state.stages[0].published_games() if entry in game.players]
        if out := [game.table for game in games if not game.is_confirmed]:
            raise Conflict(
                _("{player} is playing at table {table}. Move them when that game has a result.").format(
                    player=entry, table=out[0]
                )
            )
        played = max((game.round.number for game in games), default=0)
        if played >= target.next_number:
            raise Conflict(
                _("{player} has played round {played}, which {pod} has yet to begin.").format(
                    player=entry, played=played, pod=target.pod
                )
            )
        remove_drafts(change, Round.objects.filter(pod=source.pod), stale=True)  # it holds a seat for them
        Membership.objects.filter(pod=source.pod, entry=entry).update(pod=target.pod)
        change.log("repair.moved", entry, before=source.pod.name, after=target.pod.name, public=True)
        change.refresh_phones(entry)
        change.refresh_standings()


def withdraw_round(event: Event, round_id: int, *, by: Actor) -> None:
    """Withdraws a pod's latest round, if no game of it has been played. It can then be drawn again."""
    with changing(event, by) as change:
        state = _state_to_repair(change)
        pods = state.announced_stages[-1].pods
        pod = next((pod for pod in pods if pod.latest and pod.latest.round.pk == round_id), None)
        if pod is None or pod.latest is None:
            raise Conflict(_("Only a pod's latest round can be withdrawn, and that one is not."))
        if played := [game.table for game in pod.latest.games if game.sides]:
            raise Conflict(
                _("That round has been played at table {tables}, so it cannot be withdrawn.").format(
                    tables=listed(played)
                )
            )
        number = pod.latest.round.number
        alike = (g for g in state.announced_stages[-1].published_games() if g.round.number == number)
        if away := [e for g in alike if g.round.pk != round_id for e in g.players if e in pod.members]:
            raise Conflict(
                _(
                    "{players} of {pod} had round {number} in another pod, so it cannot be drawn again."
                ).format(players=listed(away), pod=pod.pod, number=number)
            )
        later = [forming.pod for forming in state.forming]
        remove_drafts(change, Round.objects.filter(pod__in=[pod.pod, *later]), stale=True)
        void_rounds(change, Round.objects.filter(pk=round_id))
        change.log("repair.withdrawn", round=str(pod.latest.round), public=True)
        _tidy_after_voiding(change)


def undo_cut(event: Event, *, by: Actor) -> None:
    """Sets the whole final stage aside, so that the cut can be made from the standings as they are now."""
    with changing(event, by) as change:
        state = _state_to_repair(change)
        if len(state.announced_stages) < 2:
            raise Conflict(_("The cut has not been announced, so there is none to redo."))
        rounds = Round.objects.filter(pod__stage=state.stages[1].stage)
        remove_drafts(change, rounds, stale=True)
        void_rounds(change, rounds)
        change.log("repair.cut_undone", public=True)
        _tidy_after_voiding(change)


def _state_to_repair(change: Change) -> EventState:
    change.require(Duty.RUN)
    change.require_unfinished()
    if not change.event.has_started:
        raise Conflict(_("No round has been published yet, so there is nothing to repair."))
    return load_event_state(change.event)


def _tidy_after_voiding(change: Change) -> None:
    event = change.event
    dissolve_idle_pods(change)
    if not Round.objects.filter(pod__stage__event=event, state__in=Round.SHOWN).exists():
        event.state = Event.State.REGISTRATION
        event.save(update_fields=["state"])
    change.refresh_everything()
