"""Which stage is due to be formed, and who would be in it."""

from dataclasses import dataclass

from rulepacks.plan import StagePlan, plan_final_stage, plan_first_stage
from tournament.keys import digest
from tournament.models import Entry, Stage
from tournament.queries.play import Play
from tournament.queries.standings import StageStandings


@dataclass(frozen=True)
class LineUp:
    number: int
    entries: list[Entry]  # for a final stage, best seed first
    plan: StagePlan
    grudges: list[tuple[Entry, Entry]]  # who must share a pod

    @property
    def basis(self) -> str:
        ids = [str(entry.pk) for entry in self.entries]
        return digest(repr((ids, self.plan, [(a.pk, b.pk) for a, b in self.grudges])))


def line_up(play: Play) -> LineUp | None:
    """The stage that comes after the announced ones, if it is due."""
    if not play.announced_stages:
        present = [entry for entry in play.players if entry.checked_in]
        agreed = play.event.arrangements.filter(kind="grudge").values_list("a", "b")
        pairs = ((play.entries[a], play.entries[b]) for a, b in agreed if b)
        grudges = [(a, b) for a, b in pairs if a.is_present and b.is_present]
        return LineUp(Stage.FIRST, present, plan_first_stage(play.pack, len(present)), grudges)
    first, *later = play.announced_stages
    if later or not play.cut or not first.is_finished:
        return None
    # Where a qualifier has left, the seeds close up and the next player enters last.
    ranked = (row.entry for row in StageStandings(play, first).overall())
    qualifiers = [entry for entry in ranked if entry.is_present][: play.cut]
    if len(qualifiers) < 2:
        return None
    return LineUp(Stage.FINAL, qualifiers, plan_final_stage(play.pack, len(qualifiers)), [])


def is_outdated(play: Play) -> bool:
    """Whether the latest stage, not yet announced, would be formed differently now."""
    if not play.stages or play.stages[-1].is_announced:
        return False
    due = line_up(play)
    return due is None or due.basis != play.stages[-1].stage.basis
