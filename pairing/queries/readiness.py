"""Whether anything can be drawn now, and what the organiser should know first."""

from pairing.models import Draw, Job
from pairing.queries.fields import Fields
from pairing.queries.stages import is_outdated, line_up
from rosters.queries import unapproved
from rulepacks.words import count, listed
from tournament.models import Event
from tournament.queries.play import Play, PodView


def latest_job(event: Event) -> Job | None:
    return event.jobs.order_by("created_at").last()


def stale_drafts(play: Play) -> list[PodView]:
    """Drafts whose players, results or tables have changed since they were drawn."""
    if not play.drafts or is_outdated(play):
        return play.drafts
    fields = Fields(play)
    drawn = Draw.objects.filter(round__pod__stage__event=play.event, round__state="draft")
    bases = dict(drawn.values_list("round__pod", "basis"))
    return [
        pod
        for pod in play.drafts
        if bases.get(pod.pod.pk) != fields.basis(fields.of(pod)) or _has_empty_chair(pod)
    ]


def _has_empty_chair(pod: PodView) -> bool:
    """A spare is not part of the field, so their leaving changes no digest."""
    return bool(pod.draft) and any(game.b and not game.b.is_present for game in pod.rounds[-1].games)


def why_not_ready(play: Play) -> str:
    """The sentence that says why nothing can be drawn, or none if something can."""
    if play.drafts and not stale_drafts(play):
        drafts = listed(f"“{pod.rounds[-1].round}”" for pod in play.drafts)
        return f"A draft is waiting: {drafts}. Publish or discard it first."
    if due := line_up(play):
        present = len(due.entries)
        return "" if present > 1 else f"It takes two players to draw a round, and {present} has checked in."
    if play.drafts or any(pod.is_ready for pod in play.pods):
        return ""
    return (
        play.tables_out_sentence() or "Every round has been played. All that is left is to finish the event."
    )


def warnings_before_round_one(play: Play) -> list[str]:
    if play.event.has_started:
        return []
    warnings = []
    if absent := [entry for entry in play.players if not entry.checked_in]:
        warnings.append(f"Not checked in, so left out of the draw: {listed(absent)}.")
    if unchecked := unapproved(play.event, [entry for entry in play.players if entry.checked_in]):
        warnings.append(f"No approved roster yet for {count(len(unchecked), 'player')}: {listed(unchecked)}.")
    return warnings


def small_pod_notes(play: Play) -> list[str]:
    """What it will mean that drops have left a pod with too few players for its rounds."""
    notes = []
    for pod in (pod for pod in play.pods if not pod.is_finished and not pod.pod.stage.is_knockout):
        left, players = pod.pod.stage.round_count - len(pod.published), pod.to_draw
        if left and len(players) == 1:
            notes.append(
                f"{players[0]} is alone in {pod.pod}, and will meet the spare or have a bye "
                f"for the last {count(left, 'round')}."
            )
        elif left and len(players) == 2:
            notes.append(
                f"Only {listed(players)} are left in {pod.pod}, so they meet in every round to come."
            )
    return notes
