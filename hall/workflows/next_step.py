"""The one thing that the organiser should do next, and who is holding it up."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from hall.wording.pods import pods_named
from pairing.models import Job
from pairing.queries.readiness import absentees, stale_drafts, warnings_before_draw
from pairing.queries.stages import LineUp, line_up
from rulepacks.words import count, listed
from tournament.models import Entry, Stage
from tournament.queries.games import GameView
from tournament.queries.play import Play, PodView

SLOW_TO_START = timedelta(seconds=8)
FEW_TABLES = 4


@dataclass(frozen=True)
class Step:
    title: str
    detail: str = ""
    button: str = ""
    page: str = ""  # the name of the URL that the button leads to
    posts: bool = False  # the button acts, and is for organisers; otherwise it is a link
    can_pair_anyway: bool = False
    job: Job | None = None  # one that is under way


def progress_mark(job: Job | None) -> str:
    """Changes whenever what is said of the job would."""
    return f"{job.pk}.{job.state}.{job.pods_drawn}.{_is_slow(job)}" if job else ""


def _is_slow(job: Job) -> bool:
    return job.state == Job.State.QUEUED and timezone.now() - job.created_at > SLOW_TO_START


def job_step(job: Job | None) -> Step | None:
    if job is None or job.state == Job.State.DONE:
        return None
    if job.state == Job.State.FAILED:
        return Step("The draw was not made", job.error, "Back to the control room", "control_room")
    if _is_slow(job):
        detail = "No worker has taken it yet. It starts by itself when one does, and results still come in."
        return Step("The draw is waiting", detail, job=job)
    detail = f"{job.pods_drawn} of {count(job.pods_due, 'pod')} drawn." if job.pods_due else "Starting."
    return Step("Drawing the round", detail, job=job)


def next_step(play: Play, job: Job | None) -> Step:
    if play.event.is_finished:
        return Step("The event has finished", "The final ranking is public.", "Show the podium", "podium")
    if job and job.is_active and (step := job_step(job)):
        return step
    if play.drafts:
        stale = "Players or results have changed since, so it must be drawn again."
        detail = stale if stale_drafts(play) else "Players see nothing until it is published."
        return Step(f"A draft is waiting for {_who(play.drafts)}", detail, "Look at the draft", "draft")
    due, ready = line_up(play), [pod for pod in play.pods if pod.is_ready and pod not in play.forming]
    if due and (len(due.entries) > 1 or not (ready or play.games_out)):
        return _form_pods(play, due)
    if ready:
        return _pair_pods(play, ready)
    if play.games_out:
        return _wait_for(play.games_out)
    if absent := absentees(play):
        return _check_in("", 0, absent)
    detail = "Every round has been played. Finishing makes the standings final."
    return Step("All results are in", detail, "Publish the final ranking", "finish", posts=True)


def _form_pods(play: Play, due: LineUp) -> Step:
    present, expected = len(due.entries), len(due.entries) + len(due.absent)
    flight = f"{due.flight}: " if due.flight else ""
    if expected < 2:
        detail = "Players scan it and sign up on their phones. The desk can add anyone who has none."
        if due.flight:
            detail += " If this flight will not be played, remove it under Timetable."
        return Step(f"{flight}Show players the QR code", detail, "Show the code", "poster")
    is_short = present < min(expected, play.cut) if due.number == Stage.FINAL else 2 * present < expected
    if present < 2 or is_short:
        return _check_in(flight, present, due.absent)
    warnings = " ".join(warnings_before_draw(play))
    if due.number == Stage.FINAL:
        detail = warnings or "You see the seeded pairings before anyone else does."
        return Step(f"The top {present} are settled", detail, "Draft the final", "pair", posts=True)
    detail = warnings or "Everyone is here, with an approved roster."
    return Step(
        f"{flight}{present} players are ready for round 1", detail, "Pair round 1", "pair", posts=True
    )


def _check_in(flight: str, present: int, absent: list[Entry]) -> Step:
    detail = f"{present} of {present + len(absent)} are here. Still to come: {listed(absent)}."
    return Step(f"{flight}Check players in", detail, "Open the desk", "desk", can_pair_anyway=present > 1)


def _pair_pods(play: Play, ready: list[PodView]) -> Step:
    if any(2 * len(pod.to_draw) < len(pod.staying) for pod in ready):
        return _check_in("", sum(len(pod.to_draw) for pod in ready), absentees(play))
    numbers, who = {pod.next_number for pod in ready}, _who(ready)
    which = f"round {min(numbers)}" if len(numbers) == 1 else "the next round"
    title = f"{who[0].upper()}{who[1:]} {'are' if len(ready) > 1 else 'is'} ready for {which}"
    detail = (
        " ".join(warnings_before_draw(play))
        or "All their results are in. Players see nothing until you publish."
    )
    button = f"Pair {who}" if len(ready) == 1 and len(play.pods) > 1 else f"Pair {which}"
    return Step(title, detail, button, "pair", posts=True)


def _wait_for(games: list[GameView]) -> Step:
    if len(games) <= FEW_TABLES:
        detail = " ".join(f"Table {game.table}: {game.a} v {game.b}." for game in games)
    else:
        detail = (
            f"Tables {listed((game.table for game in games), most=12)}. Open a table to enter its result."
        )
    return Step(f"Waiting for {count(len(games), 'result')}", detail)


def _who(pods: list[PodView]) -> str:
    stage = pods[0].pod.stage
    return pods_named([pod.pod.name for pod in pods]) if stage.has_pods or stage.is_final else "the field"
