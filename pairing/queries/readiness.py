"""Whether anything can be drawn now, and what the organiser should know first."""

from django.utils.formats import date_format

from pairing.models import Draw, Job
from pairing.queries.drafts import lost_with
from pairing.queries.fields import Fields
from pairing.queries.knockout import wrong_ties
from pairing.queries.leagues import last_day_to_log, rounds_opened
from pairing.queries.short_teams import team_warnings
from pairing.queries.stages import LineUp, is_outdated, line_up
from rosters.queries.versions import unapproved
from rulepacks.language import gettext as _
from rulepacks.words import count, listed
from tournament.competitors import Competitor, players_of
from tournament.models import Event, Round, Stage
from tournament.queries.event_state import EventState, PodState


def latest_job(event: Event) -> Job | None:
    return event.jobs.order_by("created_at").last()


def stale_drafts(state: EventState) -> list[PodState]:
    """Drafts whose players, results or tables have changed since they were drawn."""
    if not state.drafts:
        return []
    fields, outdated = Fields(state), set(state.forming if is_outdated(state) else ())
    drawn = Draw.objects.filter(round__pod__stage__event=state.event, round__state="draft")
    bases = dict(drawn.values_list("round__pod", "basis"))
    return [
        pod
        for pod in state.drafts
        if pod in outdated
        or pod.is_playing  # a result was cleared, or a game made again
        or bases.get(pod.pod.pk) != fields.basis(fields.of(pod))
        or _has_empty_chair(pod)
    ]


def _has_empty_chair(pod: PodState) -> bool:
    """Whether the draft seats someone who has left. A spare is not in the field, so no digest shows that."""
    return bool(pod.draft) and any(game.b and not game.b.is_present for game in pod.rounds[-1].games)


def why_not_ready(state: EventState) -> str:
    """A sentence that says why nothing can be drawn, or "" if something can."""
    if state.pack.league.is_undrawn:
        return _("This league has no draw. Open its next round from the control room.")
    if state.drafts and not stale_drafts(state):
        drafts = listed(f"“{pod.rounds[-1].round}”" for pod in state.drafts)
        return _("A draft is waiting: {drafts}. Publish or discard it first.").format(drafts=drafts)
    due = line_up(state)
    if state.drafts or (due and len(due.entries) > 1) or any(pod.is_ready for pod in state.pods):
        return ""
    if due:
        return _too_few(due)
    if absent := absentees(state):
        return _("Nobody who is due to play has checked in: {players}. Check them in, or drop them.").format(
            players=listed(absent)
        )
    if tables_out := state.tables_out_sentence():
        return tables_out
    if too_few := why_cut_short(state):
        return with_advice(state, too_few)
    return _("Every round has been played. All that is left is to finish the event.")


def with_advice(state: EventState, too_few: str) -> str:
    if state.pack.team_size:
        return _("{reason} Reinstate a team, or finish the event.").format(reason=too_few)
    return _("{reason} Reinstate a player, or finish the event.").format(reason=too_few)


def why_cut_short(state: EventState) -> str:
    """A sentence that says why planned rounds cannot be played, or "". For when nothing is left to draw."""
    emptied = [pod for pod in state.pods if pod.next_number <= pod.pod.round_count and not pod.staying]
    if emptied:
        return _("Nobody is left to play in {rounds}.").format(
            rounds=listed(f"“{_next_round(pod)}”" for pod in emptied)
        )
    if state.cut and len(state.announced_stages) == 1:
        if state.pack.team_size:
            return _("Fewer than two teams are left, so there is no final stage.")
        return _("Fewer than two players are left, so there is no final stage.")
    return ""


def _next_round(pod: PodState) -> Round:
    return Round(pod=pod.pod, number=pod.next_number)


def last_player(state: EventState) -> Competitor | None:
    """The only competitor who has not dropped, if just one is left. None in a knockout, which ends so."""
    left = [entry for pod in state.pods for entry in pod.staying]
    is_alone = len(left) == 1 and not (state.pods[0].pod.stage.is_knockout or state.flights_to_come)
    return left[0] if is_alone else None


def _too_few(due: LineUp) -> str:
    if due.plan.boards:
        return _("It takes two teams to draw a round, and {present} has checked in.").format(
            present=len(due.entries) or _("none")
        )
    present = len(due.entries) or _("nobody")
    if due.flight:
        return _(
            "It takes two players to draw a round, and {present} has checked in for the flight “{flight}”."
        ).format(present=present, flight=due.flight)
    return _("It takes two players to draw a round, and {present} has checked in.").format(present=present)


def absentees(state: EventState) -> list[Competitor]:
    """The competitors whom the next draw would leave out, because they have not checked in."""
    due = line_up(state)
    waiting = [pod for pod in state.pods if (pod.is_due or pod.draft) and pod not in state.forming]
    return (due.absent if due else []) + [e for pod in waiting for e in pod.staying if not e.is_present]


def warnings_before_draw(state: EventState) -> list[str]:
    warnings, due = [], line_up(state)
    if absent := absentees(state):
        warnings.append(
            _("Not checked in, so left out of the draw: {players}.").format(players=listed(absent))
        )
    if due and due.number == Stage.FIRST and (unchecked := unapproved(state.event, players_of(due.entries))):
        warnings.append(
            _("No approved roster yet for {players}: {names}.").format(
                players=count(len(unchecked), "player"), names=listed(unchecked)
            )
        )
    if due and (short := table_shortage(state, due.plan.tables)):
        warnings.append(short)
    stale = stale_drafts(state)
    ready = [pod for pod in state.pods if (pod.is_ready or pod in stale) and pod not in state.forming]
    for pod in (pod for pod in ready if len(pod.to_draw) == 1 < len(pod.competitors)):
        alone = (
            _("Only {player} is left to draw in “{round}”, so it gets a bye.")
            if pod.teams
            else _("Only {player} is left to draw in “{round}”, so they get a bye or the spare player.")
        )
        warnings.append(alone.format(player=pod.to_draw[0], round=_next_round(pod)))
    warnings += team_warnings(state, [*(due.entries if due else ()), *(e for p in ready for e in p.to_draw)])
    return warnings + _knockout_warnings(state) + lost_with(state, stale)


def warnings_before_finish(state: EventState) -> list[str]:
    """What to confirm before finishing the event. Empty if it has finished, or finishing will be refused."""
    if state.event.is_finished or not state.event.has_started or state.is_playing:
        return []
    early = _("Any rounds that are left will not be played, and the standings become the final ranking.")
    has_rounds_left = line_up(state) or not all(pod.is_finished for pod in state.pods)
    return [early] * bool(has_rounds_left) + _days_left_warnings(state) + _knockout_warnings(state)


def _days_left_warnings(state: EventState) -> list[str]:
    if not (day := last_day_to_log(state)):
        return []
    warning = _("Round {number} runs until {day}. From now on, nobody could log a game.")
    return [warning.format(number=rounds_opened(state), day=date_format(day, "j M Y"))]


def _knockout_warnings(state: EventState) -> list[str]:
    rounds = dict.fromkeys(f"“{tie.round}”" for tie in wrong_ties(state))
    warning = _(
        "The players in {rounds} are not the winners of the round before. Put that right under Repairs."
    )
    return [warning.format(rounds=listed(rounds))] if rounds else []


def table_shortage(state: EventState, needed: int) -> str:
    if (tables := state.event.table_count) is None:
        return ""
    closed = state.event.tables.filter(out_of_use=True, number__lte=tables).count()
    held = sum(len(pod.pod.tables) for pod in state.pods if not pod.is_finished and pod not in state.forming)
    free = max(0, tables - closed - held)
    return (
        _("Too few tables: this draw needs {needed}, with {free} free.").format(needed=needed, free=free)
        if needed > free
        else ""
    )


def small_pod_notes(state: EventState) -> list[str]:
    """A note for each pod that is down to one or two players, saying what that means for its rounds."""
    notes: list[str] = []
    if state.pack.league.is_undrawn:
        return notes
    for pod in (pod for pod in state.pods if not pod.is_finished and not pod.pod.stage.is_knockout):
        left, players = pod.pod.round_count - len(pod.published), pod.staying
        where = pod.pod.name if pod.pod.stage.names_its_pods else _("the field")
        if left and len(players) == 1 and pod.teams:
            note = _("{team} is alone in {pod}, and will have a bye for the last {rounds}.")
            notes.append(note.format(team=players[0], pod=where, rounds=count(left, "round")))
        elif left and len(players) == 1:
            notes.append(
                _(
                    "{player} is alone in {pod}, and will meet the spare or have a bye for the last {rounds}."
                ).format(player=players[0], pod=where, rounds=count(left, "round"))
            )
        elif left and len(players) == 2:
            notes.append(
                _("Only {players} are left in {pod}, so they meet in every round to come.").format(
                    players=listed(players), pod=where
                )
            )
    return notes
