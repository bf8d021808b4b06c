"""The one thing that the organiser should do next, and who is holding it up."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import ngettext

from hall.rounds.knockout_faults import what_is_wrong
from hall.rounds.pod_names import pods_named
from pairing.models import Job
from pairing.queries.knockout import wrong_ties
from pairing.queries.readiness import (
    absentees,
    last_player,
    stale_drafts,
    warnings_before_draw,
    why_cut_short,
    with_advice,
)
from pairing.queries.stages import LineUp, line_up
from rulepacks.language import gettext as _
from rulepacks.words import count, listed
from tournament.competitors import Competitor
from tournament.models import Flight, Stage, Team
from tournament.queries.event_state import EventState, PodState
from tournament.queries.games import GameState

SLOW_TO_START = timedelta(seconds=8)
FEW_TABLES = 4


@dataclass(frozen=True)
class Step:
    title: str
    detail: str = ""
    button: str = ""
    page: str = ""  # the name of the URL that the button leads to
    posts: bool = False  # the button acts, and is for organisers; otherwise it is a link
    action: str = ""  # what it posts, to a page with several buttons
    otherwise: "Step | None" = None  # a second choice, of which only the button is shown
    also: "Step | None" = None  # a third, which is a link
    warnings: str = ""  # that the detail gives, so pressing the button accepts them
    job: Job | None = None  # one that is under way

    @property
    def finishes_event(self) -> bool:
        return self.page == "finish"

    @property
    def can_finish(self) -> bool:
        """Whether finishing is its first choice or its second."""
        return self.finishes_event or bool(self.otherwise and self.otherwise.finishes_event)


def progress_mark(job: Job | None) -> str:
    """A job's part of an ETag, which changes whenever what the page says of the job does."""
    return f"{job.pk}.{job.state}.{job.pods_drawn}.{_is_slow(job)}" if job else ""


def _is_slow(job: Job) -> bool:
    return job.state == Job.State.QUEUED and timezone.now() - job.created_at > SLOW_TO_START


def job_step(job: Job | None) -> Step | None:
    if job is None or job.state == Job.State.DONE:
        return None
    if job.state == Job.State.FAILED:
        return Step(_("The draw was not made"), job.error, _("Back to the control room"), "control_room")
    if _is_slow(job):
        detail = _(
            "No worker has taken it yet. It starts by itself when one does, and results still come in."
        )
        return Step(_("The draw is waiting"), detail, job=job)
    detail = (
        _("{drawn} of {pods} drawn.").format(drawn=job.pods_drawn, pods=count(job.pods_due, "pod"))
        if job.pods_due
        else _("Starting.")
    )
    return Step(_("Drawing the round"), detail, job=job)


def next_step(state: EventState, job: Job | None) -> Step:
    if state.event.is_finished:
        return Step(
            _("The event has finished"), _("The final ranking is public."), _("Show the podium"), "podium"
        )
    if job and job.is_active and (step := job_step(job)):
        return step
    step = _step_in_play(state)
    if wrong := [what_is_wrong(tie) for tie in wrong_ties(state) if tie.can_be_repaired]:
        title, button = _("The knockout needs a repair"), _("Put the winners through")
        go_on = replace(step, button=_("Let it stand, and go on")) if step.button else None
        return Step(title, " ".join(wrong), button, "repairs", posts=True, action="knockout", otherwise=go_on)
    return step


def _pair_anyway(button: str) -> Step:
    return Step("", button=button, page="pair", posts=True)


def _step_in_play(state: EventState) -> Step:
    if not all(pod.is_playing for pod in state.drafts):
        stale = _("Players or results have changed since, so it must be drawn again.")
        detail = stale if stale_drafts(state) else _("Players see nothing until it is published.")
        return Step(
            _("A draft is waiting for {pods}").format(pods=_who(state.drafts)),
            detail,
            _("Look at the draft"),
            "draft",
        )
    due, ready = line_up(state), [pod for pod in state.pods if pod.is_ready and pod not in state.forming]
    if due and (len(due.entries) > 1 or not (ready or state.is_playing)):
        return _form_pods(state, due)
    if ready and (last := last_player(state)):
        detail = _("Everyone else has dropped, so no opponent is left. Reinstate a player, or finish here.")
        if state.pack.team_size:
            detail = _("Every other team has dropped, so no opponent is left. Reinstate one, or finish here.")
        title = _("Only {player} is left").format(player=last)
        byes = _pair_anyway(_("Go on with byes"))
        return Step(title, detail, _("Finish the event"), "finish", posts=True, otherwise=byes)
    if ready:
        return _pair_pods(state, ready)
    if state.matches_unset:
        matches = listed((str(match) for match in state.matches_unset), most=FEW_TABLES)
        detail = _("Not set yet: {matches}. Open a match to see who plays whom, or to enter that from paper.")
        return Step(_("Waiting for boards"), detail.format(matches=matches))
    if state.games_out:
        return _wait_for(state.games_out)
    return _at_the_end(state)


def _at_the_end(state: EventState) -> Step:
    if absent := absentees(state):
        return _check_in(None, 0, absent)
    if too_few := why_cut_short(state):
        detail = with_advice(state, too_few)
        return Step(
            _("No more rounds can be drawn"), detail, _("Publish the final ranking"), "finish", posts=True
        )
    detail = _("Every round has been played. Finishing makes the standings final.")
    return Step(_("All results are in"), detail, _("Publish the final ranking"), "finish", posts=True)


def _form_pods(state: EventState, due: LineUp) -> Step:
    present, expected = len(due.entries), len(due.entries) + len(due.absent)
    if expected < 2 and state.pack.team_size and state.players:
        detail = _("It takes two teams to draw a round.")
        return Step(_("Make the teams"), detail, _("Open Teams"), "staff_teams")
    if expected < 2:
        detail = _("Players scan it and sign up on their phones. The desk can add anyone who has none.")
        if due.flight:
            detail += " " + _(
                "If this flight will not be played, remove it under Set-up, on the page Rounds."
            )
        return Step(_of(due.flight, _("Show players the QR code")), detail, _("Show the code"), "poster")
    is_short = present < min(expected, state.cut) if due.number == Stage.FINAL else 2 * present < expected
    if present < 2 or is_short:
        return _check_in(due.flight, present, due.absent)
    warnings = " ".join(warnings_before_draw(state))
    if due.number == Stage.FINAL:
        detail = warnings or _("You see the seeded pairings before anyone else does.")
        return Step(
            _("The top {present} are settled").format(present=present),
            detail,
            _("Draft the knockout") if due.plan.knockout else _("Draft the final"),
            "pair",
            posts=True,
            warnings=warnings,
        )
    detail = warnings or _("Everyone is here, with an approved roster.")
    title = ngettext(
        "{number} player is ready for round 1", "{number} players are ready for round 1", present
    )
    if state.pack.team_size:
        title = ngettext(
            "{number} team is ready for round 1", "{number} teams are ready for round 1", present
        )
    elif state.pack.doubles:
        title = ngettext(
            "{number} pair is ready for round 1", "{number} pairs are ready for round 1", present
        )
    return Step(
        _of(due.flight, title.format(number=present)),
        detail,
        _("Pair round 1"),
        "pair",
        posts=True,
        warnings=warnings,
    )


def _of(flight: Flight | None, title: str) -> str:
    return f"{flight}: {title}" if flight else title


def _check_in(flight: Flight | None, present: int, absent: list[Competitor]) -> Step:
    expected = present + len(absent)
    detail = _("{present} of {expected} are here. Still to come: {players}.").format(
        present=present, expected=expected, players=listed(absent)
    )
    go_on = _pair_anyway(_("Go on without them")) if present > 1 else None
    if any(isinstance(each, Team) for each in absent):
        return Step(_of(flight, _("Check teams in")), detail, _("Open Teams"), "staff_teams", otherwise=go_on)
    return Step(_of(flight, _("Check players in")), detail, _("Open the desk"), "desk", otherwise=go_on)


def _pair_pods(state: EventState, ready: list[PodState]) -> Step:
    if any(2 * len(pod.to_draw) < len(pod.staying) for pod in ready):
        return _check_in(None, sum(len(pod.to_draw) for pod in ready), absentees(state))
    numbers, who = {pod.next_number for pod in ready}, _who(ready)
    which = _("round {number}").format(number=min(numbers)) if len(numbers) == 1 else _("the next round")
    title = ngettext("{pods} is ready for {round}", "{pods} are ready for {round}", len(ready)).format(
        pods=capfirst(who), round=which
    )
    if (stage := ready[0].pod.stage).is_final and len(numbers) == 1:
        name = stage.round_name(min(numbers))
        title, which = _("Next for {pods}: {round}").format(pods=who, round=name), f"“{name}”"
    warnings = " ".join(warnings_before_draw(state))
    detail = warnings or _("The results are in. Players see nothing until you publish.")
    button = (
        _("Pair {pod}").format(pod=who)
        if len(ready) == 1 and len(state.pods) > 1
        else _("Pair {round}").format(round=which)
    )
    return Step(title, detail, button, "pair", posts=True, warnings=warnings)


def _wait_for(games: list[GameState]) -> Step:
    if len(games) <= FEW_TABLES:
        tables = [_("Table {table}: {a} v {b}.").format(table=one.table, a=one.a, b=one.b) for one in games]
        detail = " ".join([*tables, _("Open a table to enter its result.")])
    else:
        detail = _("Tables {tables}. Open a table to enter its result.").format(
            tables=listed((game.table for game in games), most=12)
        )
    if disputed := [game.table for game in games if game.is_disputed]:
        dispute = ngettext(
            "Table {tables} is disputed, and waits for you.",
            "Tables {tables} are disputed, and wait for you.",
            len(disputed),
        )
        detail = f"{dispute.format(tables=listed(disputed))} {detail}"
    return Step(_("Waiting for {results}").format(results=count(len(games), "result")), detail)


def _who(pods: list[PodState]) -> str:
    stage = pods[0].pod.stage
    return pods_named([pod.pod.name for pod in pods]) if stage.names_its_pods else _("the field")
