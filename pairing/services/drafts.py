"""What the organiser can do with a draft: publish it, change it by hand, or throw it away."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from pairing import engine
from pairing.models import Draw, Job
from pairing.queries.readiness import stale_drafts
from pairing.queries.seating import barred_from_spares, free_spares, serves
from pairing.services.games import Drawn, write_games
from pairing.services.jobs import start_job
from rulepacks.words import listed
from tournament.access import Actor, Duty
from tournament.errors import Conflict, Invalid, Warned
from tournament.models import Entry, Event, Game, Membership, Pod, Round
from tournament.queries.missions import shared_mission
from tournament.queries.play import Play, PodView, load_play
from tournament.services.change import Change, changing
from tournament.services.clocks import start_clocks
from tournament.services.rounds import open_rounds, remove_drafts


def publish_rounds(
    event: Event, missions: Mapping[int, str | None], *, by: Actor, with_clock: bool = False
) -> None:
    """``missions`` is by round id; None means the same as other pods. A second press changes nothing."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        change.require_unfinished()
        play = load_play(event)
        known = {view.round.pk for stage in play.stages for pod in stage.pods for view in pod.rounds}
        if not known.issuperset(missions):
            raise Conflict(_("That draft has been discarded or drawn again. Look at the new one."))
        pods = [pod for pod in play.drafts if pod.rounds[-1].round.pk in missions]
        _require_fresh(play, pods)
        by_mission: dict[str, list[Round]] = {}
        for round_ in (pod.rounds[-1].round for pod in pods):
            mission = missions[round_.pk]
            by_mission.setdefault(
                shared_mission(play, round_.number) if mission is None else mission, []
            ).append(round_)
        for mission, rounds in by_mission.items():
            open_rounds(change, rounds, mission=mission)
    if with_clock:
        start_clocks(event, list(missions), by=by)


def discard_drafts(event: Event, round_ids: Collection[int], *, by: Actor) -> None:
    with changing(event, by) as change:
        _discard(change, round_ids)


def draw_again(event: Event, round_ids: Collection[int], *, by: Actor) -> Job:
    with changing(event, by) as change:
        _discard(change, round_ids)
        return start_job(change)


def _discard(change: Change, round_ids: Collection[int]) -> None:
    change.require(Duty.RUN)
    drafts = Round.objects.filter(pod__stage__event=change.event, pk__in=round_ids, state=Round.State.DRAFT)
    if not drafts.exists():
        raise Conflict(_("That draft has been published or discarded already."))
    remove_drafts(change, drafts)


def swap_players(event: Event, a: Entry, b: Entry, *, by: Actor, force: bool = False) -> None:
    """Each takes the other's seat. The swap goes into the draw file, so a replay still agrees."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        play = load_play(event)
        pod, other = _draft_with(play, a), _draft_with(play, b)
        _require_fresh(play, [pod, other])
        if pod is not other:
            raise Invalid(_("{a} and {b} are in different pods.").format(a=a, b=b))
        if pod.pod.stage.is_knockout:
            raise Conflict(_("A knockout's pairings follow from the seeds, and cannot be swapped."))
        if a == b or any({a, b} == set(game.players) for game in pod.rounds[-1].games):
            raise Invalid(_("Choose two players who are at different tables."))
        field = engine.from_file(pod.rounds[-1].round.draw.file)
        if {str(a.pk), str(b.pk)} & set(field.awarded_byes):
            raise Conflict(
                _("A bye that was awarded beforehand cannot be swapped. Remove it in the settings.")
            )
        field = replace(field, swaps=(*field.swaps, (str(a.pk), str(b.pk))))
        if not force and (warnings := _swap_warnings(play, field, {str(a.pk), str(b.pk)})):
            raise Warned(warnings)
        _rewrite(change, pod, field, use_spares=True)
        change.log("round.swapped", a, b, round=str(pod.rounds[-1].round), public=True)


def _swap_warnings(play: Play, field: engine.Field, moved: set[str]) -> list[str]:
    names = {str(pk): str(entry) for pk, entry in play.entries.items()}
    draw, warnings = engine.draw(field), []
    for pair in (pair for pair in draw.pairs if moved & {pair.a, pair.b}):
        a, b = names[pair.a], names[pair.b]
        if pair.rematch:
            warnings.append(_("{a} and {b} have met already: this makes a rematch.").format(a=a, b=b))
        if pair.barred:
            warnings.append(_("{a} and {b} are barred from meeting.").format(a=a, b=b))
    byes = {player.id: player.byes for player in field.players}
    if draw.bye and draw.bye in moved and byes[draw.bye] > min(byes.values()):
        warnings.append(
            _("{player} would sit out again before everyone else has.").format(player=names[draw.bye])
        )
    return warnings


def choose_spare_or_bye(event: Event, entry: Entry, *, spare: bool, by: Actor) -> None:
    """Gives the odd player out of a draft the spare, or a bye instead."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        play = load_play(event)
        pod = _draft_with(play, entry)
        _require_fresh(play, [pod])
        round_ = pod.rounds[-1].round
        field = engine.from_file(round_.draw.file)
        if engine.draw(field).bye != str(entry.pk):
            raise Invalid(_("{player} is not the odd player out.").format(player=entry))
        if spare and (
            not any(serves(free, pod) for free in free_spares(play)) or entry in barred_from_spares(play)
        ):
            raise Conflict(_("No spare is free, or {player} has sat out before.").format(player=entry))
        _rewrite(change, pod, field, use_spares=spare)
        change.log("round.spare_given" if spare else "round.bye_given", entry, round=str(round_), public=True)


def move_to_pod(event: Event, entry: Entry, pod_id: int, *, by: Actor) -> Job:
    """Before round 1 is published. The two pods are drawn again."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        play = load_play(event)
        source = _draft_with(play, entry)
        target = next((pod for pod in play.pods if pod.pod.pk == pod_id and pod is not source), None)
        if target is None or source not in play.forming or target not in play.forming or source.seeds:
            raise Conflict(_("Those pods have begun. Move the player under Repairs instead."))
        _require_fresh(play, [source])
        if len(source.members) <= 2:
            raise Conflict(_("{pod} would be left with one player.").format(pod=source.pod))
        Membership.objects.filter(pod=source.pod, entry=entry).update(pod=target.pod)
        change.log("entry.moved", entry, before=source.pod.name, after=target.pod.name, public=True)
        # Not by remove_drafts, which would form the pods afresh if these two were the only ones.
        Round.objects.filter(pod__in=[source.pod, target.pod]).delete()
        Pod.objects.filter(pk__in=[source.pod.pk, target.pod.pk]).update(tables=[])
        return start_job(change)


def _draft_with(play: Play, entry: Entry) -> PodView:
    for pod in play.drafts:
        if entry in pod.to_draw:
            return pod
    raise Conflict(
        _("{player} is not in a draft. It may have been published or discarded.").format(player=entry)
    )


def _require_fresh(play: Play, pods: Collection[PodView]) -> None:
    stale = set(stale_drafts(play))
    if names := listed(f"“{pod.rounds[-1].round}”" for pod in dict.fromkeys(pods) if pod in stale):
        raise Conflict(
            _("The draft of {names} is stale: players or results have changed. Draw it again.").format(
                names=names
            )
        )


def _rewrite(change: Change, pod: PodView, field: engine.Field, *, use_spares: bool) -> None:
    round_ = pod.rounds[-1].round
    Game.objects.filter(round=round_).delete()
    Draw.objects.filter(round=round_).update(file=engine.to_file(field))
    play = load_play(change.event)
    emptied = next(view for view in play.pods if view.pod == pod.pod)
    write_games(play, [Drawn(emptied, field, engine.draw(field))], [round_], use_spares=use_spares)
