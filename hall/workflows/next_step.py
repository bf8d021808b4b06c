"""The one thing that the organiser should do next."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from pairing.models import Job
from pairing.queries.readiness import stale_drafts, warnings_before_round_one
from pairing.queries.stages import line_up
from rulepacks.words import count, listed
from tournament.queries.play import Play, PodView

SLOW_TO_START = timedelta(seconds=8)


@dataclass(frozen=True)
class Step:
    title: str
    detail: str = ""
    button: str = ""
    page: str = ""  # the name of the URL that the button leads to
    posts: bool = False  # the button acts, and is for organisers; otherwise it is a link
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
        return Step("The draw was not made", job.error, "Try again", "pair", posts=True)
    if _is_slow(job):
        detail = "No worker has taken it yet. It starts by itself when one does, and results still come in."
        return Step("The draw is waiting", detail, job=job)
    detail = f"{job.pods_drawn} of {count(job.pods_due, 'pod')} drawn." if job.pods_due else "Starting."
    return Step("Drawing the round", detail, job=job)


def next_step(play: Play, job: Job | None) -> Step:
    if play.event.is_finished:
        return Step("The event has finished", "The final ranking is public.", "See the ranking", "standings")
    if job and job.is_active and (step := job_step(job)):
        return step
    if play.drafts:
        stale = (
            "Players or results have changed since, so it must be drawn again." if stale_drafts(play) else ""
        )
        detail = stale or "Players see nothing until it is published."
        return Step(f"A draft is waiting for {_who(play.drafts)}", detail, "Look at the draft", "draft")
    return _during_play(play) if play.event.has_started else _before_play(play)


def _before_play(play: Play) -> Step:
    players, present = len(play.players), sum(entry.checked_in for entry in play.players)
    if players < 2:
        detail = "Players scan it and sign up on their phones. The desk can add anyone who has none."
        return Step("Show players the QR code", detail, "Show the code", "poster")
    if present < 2 or 2 * present < players:
        detail = f"{present} of {players} are here. Only those who are checked in are drawn."
        return Step("Check players in", detail, "Open the desk", "desk")
    detail = " ".join(warnings_before_round_one(play)) or "Everyone is here, with an approved roster."
    return Step(
        f"{count(present, 'player')} are ready for round 1", detail, "Pair round 1", "pair", posts=True
    )


def _during_play(play: Play) -> Step:
    if due := line_up(play):
        detail = "You see the seeded pairings before anyone else does."
        return Step(f"The top {len(due.entries)} are settled", detail, "Draft the final", "pair", posts=True)
    if ready := [pod for pod in play.pods if pod.is_ready]:
        numbers = {pod.next_number for pod in ready}
        which = f"round {min(numbers)}" if len(numbers) == 1 else "the next round"
        who = _who(ready)
        title = f"{who[0].upper()}{who[1:]} {'are' if len(ready) > 1 else 'is'} ready for {which}"
        detail = "All their results are confirmed. Players see nothing until you publish."
        button = f"Pair {who}" if len(ready) == 1 and len(play.pods) > 1 else f"Pair {which}"
        return Step(title, detail, button, "pair", posts=True)
    if out := play.games_out:
        tables = f"{'Tables' if len(out) > 1 else 'Table'} {listed((game.table for game in out), most=12)}"
        return Step(
            f"Waiting for {count(len(out), 'result')}", f"{tables}. Open a table to enter its result."
        )
    detail = "Every round has been played. Finishing makes the standings final."
    return Step("All results are in", detail, "Publish the final ranking", "finish", posts=True)


def _who(pods: list[PodView]) -> str:
    stage = pods[0].pod.stage
    if stage.is_final:
        return listed(pod.pod.name for pod in pods)
    return pods_named([pod.pod.name for pod in pods]) if stage.has_pods else "the field"


def pods_named(names: list[str]) -> str:
    """``Pods A, B and C``."""
    if len(names) > 1 and all(name.startswith("Pod ") for name in names):
        return f"Pods {listed((name.removeprefix('Pod ') for name in names), most=6)}"
    return listed(names)
