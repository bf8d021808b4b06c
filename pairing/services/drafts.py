"""What the organiser can do with a draft: publish it, draw it again, or throw it away.

``seen`` holds the ``seating_digest`` of each draft on the page that sent the form. A draft that has changed
since is left alone.
"""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pairing.models import Job
from pairing.queries.drafts import lost_with, seating_digest
from pairing.queries.readiness import stale_drafts
from pairing.services.jobs import start_job
from rulepacks.words import listed
from tournament.access import Actor, Duty
from tournament.errors import Conflict, Warned
from tournament.models import Event, Round
from tournament.queries.event_state import EventState, PodState, RoundState, load_event_state
from tournament.queries.missions import due_mission
from tournament.services.automatic_boards import set_automatic_boards
from tournament.services.change import Change, changing
from tournament.services.clocks import start_clocks
from tournament.services.missions import ROLL
from tournament.services.rounds import open_rounds, remove_drafts


@transaction.atomic
def publish_rounds(
    event: Event,
    missions: Mapping[int, str | None],
    *,
    by: Actor,
    with_clock: bool = False,
    seen: Collection[str] = (),
) -> None:
    """Publishes drafts. A repeated request changes nothing.

    ``missions`` holds each round's mission by its id, where None means that of other pods, or else
    the one on the schedule.
    """
    with changing(event, by) as change:
        change.require(Duty.RUN)
        change.require_unfinished()
        state = load_event_state(event)
        known = {
            round_state.round.pk: round_state
            for stage in state.stages
            for pod in stage.pods
            for round_state in pod.rounds
        }
        if not known.keys() >= missions.keys():
            raise Conflict(_("That draft has been discarded or drawn again. Look at the new one."))
        require_as_seen([known[pk] for pk in missions], seen)
        for pk, mission in missions.items() if seen else ():
            _require_no_other_mission(known[pk].round, mission)
        pods = [pod for pod in state.drafts if pod.rounds[-1].round.pk in missions]
        require_fresh(state, pods)
        by_mission: dict[str, list[Round]] = {}
        for round_ in (pod.rounds[-1].round for pod in pods):
            mission = missions[round_.pk]
            by_mission.setdefault(
                due_mission(state, round_.number) if mission is None else mission, []
            ).append(round_)
        for mission, rounds in by_mission.items():
            open_rounds(change, rounds, mission=mission)
        set_automatic_boards(change)
    if with_clock:
        start_clocks(event, list(missions), by=by)


def _require_no_other_mission(round_: Round, mission: str | None) -> None:
    if not round_.is_draft and mission not in (None, ROLL, round_.mission):
        raise Conflict(
            _(
                "Someone has just published “{round}” with another mission: {mission}. "
                "It can be changed in the control room."
            ).format(round=round_, mission=round_.mission or _("none"))
        )


def discard_drafts(
    event: Event, round_ids: Collection[int], *, by: Actor, seen: Collection[str] = ()
) -> None:
    with changing(event, by) as change:
        remove_drafts(change, _rounds_of(_drafts_among(change, round_ids, seen)[1]))


def draw_again(
    event: Event, round_ids: Collection[int], *, by: Actor, force: bool = False, seen: Collection[str] = ()
) -> Job:
    with changing(event, by) as change:
        state, pods = _drafts_among(change, round_ids, seen)
        if not force and (warnings := lost_with(state, pods)):
            raise Warned(warnings)
        remove_drafts(change, _rounds_of(pods))
        return start_job(change)


def _drafts_among(
    change: Change, round_ids: Collection[int], seen: Collection[str]
) -> tuple[EventState, list[PodState]]:
    change.require(Duty.RUN)
    state = load_event_state(change.event)
    pods = [pod for pod in state.drafts if pod.rounds[-1].round.pk in round_ids]
    if not pods:
        raise Conflict(_("That draft has been published or discarded already."))
    require_as_seen([pod.rounds[-1] for pod in pods], seen)
    return state, pods


def _rounds_of(pods: list[PodState]) -> QuerySet[Round]:
    return Round.objects.filter(pk__in=[pod.rounds[-1].round.pk for pod in pods])


def require_as_seen(rounds: list[RoundState], seen: Collection[str]) -> None:
    for round_state in rounds if seen else ():
        if seating_digest(round_state) not in seen:
            raise Conflict(
                _(
                    "“{round}” has changed since your page showed it, so nothing was done. Look at it again."
                ).format(round=round_state.round)
            )


def require_fresh(state: EventState, pods: Collection[PodState]) -> None:
    stale = set(stale_drafts(state))
    if names := listed(f"“{pod.rounds[-1].round}”" for pod in dict.fromkeys(pods) if pod in stale):
        raise Conflict(
            _("The draft of {names} is stale: players or results have changed. Draw it again.").format(
                names=names
            )
        )
