"""Changing a draft by hand: a swap, the spare or a bye, or another pod. ``seen`` is as in ``drafts``."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from pairing import engine
from pairing.models import Draw, Job
from pairing.queries.drafts import is_odd_one_out, lost_with
from pairing.queries.seating import barred_from_spares, free_spares, serves
from pairing.services.drafts import require_as_seen, require_fresh
from pairing.services.games import Drawn, write_games
from pairing.services.jobs import start_job
from tournament.access import Actor, Duty
from tournament.competitors import Competitor, as_member
from tournament.errors import Conflict, Invalid, Warned
from tournament.models import Entry, Event, Game, Match, Membership, Pod, Round
from tournament.queries.event_state import EventState, PodState, load_event_state
from tournament.queries.games import GameState, load_games
from tournament.services.change import Change, changing


def swap_players(
    event: Event, a: Competitor, b: Competitor, *, by: Actor, force: bool = False, seen: Collection[str] = ()
) -> None:
    """Swaps two players or teams in a draft. The swap goes into the draw file, so a replay still agrees.

    In a team event a player stands for their team.
    """
    with changing(event, by) as change:
        change.require(Duty.RUN)
        state = load_event_state(event)
        a, b = _as_drawn(state, a), _as_drawn(state, b)
        pod, other = _draft_with(state, a), _draft_with(state, b)
        require_as_seen([pod.rounds[-1], other.rounds[-1]], seen)
        require_fresh(state, [pod, other])
        if pod is not other:
            raise Invalid(_("{a} and {b} are in different pods.").format(a=a, b=b))
        if pod.pod.stage.is_knockout:
            raise Conflict(_("A knockout's pairings follow from the seeds, and cannot be swapped."))
        if a == b or any(
            {a.pk, b.pk} == {c.pk for c in each.competitors} for each in pod.rounds[-1].meetings
        ):
            if pod.teams:
                raise Invalid(_("Choose two teams that are in different matches."))
            raise Invalid(_("Choose two players who are at different tables."))
        field = engine.from_file(pod.rounds[-1].round.draw.file)
        if {str(a.pk), str(b.pk)} & set(field.awarded_byes):
            raise Conflict(
                _("A bye that was awarded beforehand cannot be swapped. Remove it in the settings.")
            )
        field = replace(field, swaps=(*field.swaps, (str(a.pk), str(b.pk))))
        odd, warnings = _odd_one_out(pod), _swap_warnings(state, field, {str(a.pk), str(b.pk)})
        comer = {a: b, b: a}.get(odd.a) if odd else None  # into the odd seat
        if odd and odd.b and comer in barred_from_spares(state):
            warnings.append(
                _("{player} has sat out before, so they get a bye instead of the spare.").format(player=comer)
            )
        if not force and warnings:
            raise Warned(warnings)
        # The odd seat keeps its spare or its bye. But unless staff chose the bye, the player who moves into
        # that seat may have the spare.
        chosen = bool(odd and odd.reason.get("chosen"))
        use_spares = bool(odd and (odd.b or (comer and not chosen)))
        now = _rewrite(change, pod, field, use_spares=use_spares, chosen=chosen)
        name = str(pod.rounds[-1].round)
        if isinstance(a, Entry) and isinstance(b, Entry):
            change.log("round.swapped", a, b, round=name, public=True)
        else:
            change.log("team.swapped", team=str(a), other_team=str(b), round=name, public=True)
        if odd and now and odd.kind != now.kind:
            _log_odd_one_out(change, now)


def _swap_warnings(state: EventState, field: engine.Field, moved: set[str]) -> list[str]:
    names = {pk: str(each) for pk, each in state.competitors_by_id.items()}
    draw, warnings = engine.draw(field), []
    for pair in (pair for pair in draw.pairs if moved & {pair.a, pair.b}):
        a, b = names[pair.a], names[pair.b]
        if pair.same_side:
            warnings.append(_("{a} and {b} are on the same side.").format(a=a, b=b))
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


def choose_spare_or_bye(
    event: Event, entry: Entry, *, spare: bool, by: Actor, seen: Collection[str] = ()
) -> None:
    """Gives the odd player out of a draft the spare, or a bye instead."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        state = load_event_state(event)
        if state.pack.team_size:
            raise Conflict(_("A team event has no spare player: the odd team out has a bye."))
        pod = _draft_with(state, entry)
        require_as_seen([pod.rounds[-1]], seen)
        require_fresh(state, [pod])
        if (odd := _odd_one_out(pod)) is None or odd.a != entry:
            raise Invalid(_("{player} is not the odd player out.").format(player=entry))
        if spare == bool(odd.b):
            return
        if spare and (
            not any(serves(free, pod) for free in free_spares(state)) or entry in barred_from_spares(state)
        ):
            raise Conflict(_("No spare is free, or {player} has sat out before.").format(player=entry))
        field = engine.from_file(odd.round.draw.file)
        if now := _rewrite(change, pod, field, use_spares=spare, chosen=True):
            _log_odd_one_out(change, now)


def _odd_one_out(pod: PodState) -> GameState | None:
    return next((game for game in pod.rounds[-1].games if is_odd_one_out(game)), None)


def _log_odd_one_out(change: Change, game: GameState) -> None:
    change.log(
        "round.spare_given" if game.b else "round.bye_given", game.a, round=str(game.round), public=True
    )


def move_to_pod(
    event: Event,
    entry: Competitor,
    pod_id: int,
    *,
    by: Actor,
    force: bool = False,
    seen: Collection[str] = (),
) -> Job:
    """Moves a player or team to another pod before round 1 is published, and draws both pods again."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        state = load_event_state(event)
        entry = _as_drawn(state, entry)
        source = _draft_with(state, entry)
        require_as_seen([source.rounds[-1]], seen)
        target = next((pod for pod in state.pods if pod.pod.pk == pod_id and pod is not source), None)
        if target is None or source not in state.forming or target not in state.forming or source.seeds:
            if source.teams:
                raise Conflict(_("A team can move only between first-stage pods that have not begun."))
            raise Conflict(_("Those pods have begun. Move the player under Repairs instead."))
        require_fresh(state, [source])
        if len(source.competitors) <= 2:
            one = (
                _("{pod} would be left with one team.")
                if source.teams
                else _("{pod} would be left with one player.")
            )
            raise Conflict(one.format(pod=source.pod))
        if not force and (warnings := lost_with(state, [source, target], keeps_pods=True)):
            raise Warned(warnings)
        Membership.objects.filter(pod=source.pod, **as_member(entry)).update(pod=target.pod)
        if isinstance(entry, Entry):
            change.log("entry.moved", entry, before=source.pod.name, after=target.pod.name, public=True)
        else:
            change.log(
                "team.moved", team=str(entry), before=source.pod.name, after=target.pod.name, public=True
            )
        # Not by remove_drafts, which would form the pods afresh if these two were the only ones.
        Round.objects.filter(pod__in=[source.pod, target.pod]).delete()
        Pod.objects.filter(pk__in=[source.pod.pk, target.pod.pk]).update(tables=[])
        return start_job(change)


def _as_drawn(state: EventState, who: Competitor) -> Competitor:
    return (state.competitor_of(who) if isinstance(who, Entry) else None) or who


def _draft_with(state: EventState, entry: Competitor) -> PodState:
    for pod in state.drafts:
        if entry in pod.to_draw:
            return pod
    raise Conflict(
        _("{player} is not in a draft. It may have been published or discarded.").format(player=entry)
    )


def _rewrite(
    change: Change, pod: PodState, field: engine.Field, *, use_spares: bool, chosen: bool
) -> GameState | None:
    """Writes a draft's games again from ``field``, and returns the game of the odd player out.

    ``chosen`` marks that game as one whose spare or bye staff chose.
    """
    round_ = pod.rounds[-1].round
    Game.objects.filter(round=round_).delete()
    if pod.teams:
        Match.objects.filter(round=round_).delete()
    Draw.objects.filter(round=round_).update(file=engine.to_file(field))
    state = load_event_state(change.event)
    emptied = next(other for other in state.pods if other.pod == pod.pod)
    write_games(state, [Drawn(emptied, field, engine.draw(field))], [round_], use_spares=use_spares)
    odd = next(filter(is_odd_one_out, load_games(change.event, Q(round=round_))), None)
    if odd and chosen and bool(odd.b) == use_spares:
        Game.objects.filter(pk=odd.id).update(reason={**odd.reason, "chosen": True})
    return odd
