"""Which pods are due to be formed, and who would be in them."""

from dataclasses import dataclass

from rulepacks.plan import StagePlan, plan_final_stage, plan_first_stage
from tournament.keys import digest
from tournament.models import Entry, Flight, Stage
from tournament.queries.play import Play
from tournament.queries.standings import StageStandings


@dataclass(frozen=True)
class LineUp:
    number: int
    entries: list[Entry]  # for a final stage, best seed first
    absent: list[Entry]  # who would be among them, had they checked in
    plan: StagePlan
    flight: Flight | None = None
    grudges: tuple[tuple[Entry, Entry], ...] = ()  # who must share a pod

    @property
    def basis(self) -> str:
        grudges = [(a.pk, b.pk) for a, b in self.grudges]
        return digest(repr(([entry.pk for entry in self.entries], self.plan, str(self.flight), grudges)))


def line_up(play: Play) -> LineUp | None:
    """The pods that come after the announced ones, if they are due."""
    if not play.announced_stages:
        return _first_stage(play, next(iter(play.flights_to_come), None))
    first, *later = play.announced_stages
    has_finished = all(pod.is_finished for pod in first.shown_pods)
    if play.flights_to_come and not later:
        flight = play.flights_to_come[0]
        return _first_stage(play, flight) if flight.is_open or has_finished else None
    if later or not play.cut or not has_finished:
        return None
    # Where a qualifier has left, the seeds close up and the next player enters last.
    ranked = [row.entry for row in StageStandings(play, first).overall() if row.entry.is_active]
    if len(ranked) < 2:
        return None
    qualifiers = [entry for entry in ranked if entry.checked_in][: play.cut]
    # Where too few are here, the next in line are missed as well.
    within = ranked.index(qualifiers[-1]) + 1 if len(qualifiers) == play.cut else len(ranked)
    absent = [entry for entry in ranked[:within] if not entry.checked_in]
    return LineUp(Stage.FINAL, qualifiers, absent, plan_final_stage(play.pack, max(2, len(qualifiers))))


def _first_stage(play: Play, flight: Flight | None) -> LineUp:
    """Whoever has chosen no flight goes into the next."""
    placed = set(play.stages[0].shown_members) if play.stages else set()
    expected = [entry for entry in play.players if entry not in placed]
    own = [entry for entry in expected if flight is None or entry.flight_id in (None, flight.pk)]
    present = [entry for entry in own if entry.checked_in]
    agreed = play.event.arrangements.filter(kind="grudge").values_list("a", "b")
    pairs = ((play.entries[a], play.entries[b]) for a, b in agreed if b)
    plan = plan_first_stage(play.pack, len(present), of=len(placed) + len(expected) - len(own) + len(present))
    absent = [entry for entry in own if not entry.checked_in]
    return LineUp(
        Stage.FIRST, present, absent, plan, flight, tuple(p for p in pairs if set(p) <= set(present))
    )


def is_outdated(play: Play) -> bool:
    """Whether the pods that are not yet announced would be formed differently now."""
    if not play.forming:
        return False
    due = line_up(play)
    return due is None or due.basis != play.stages[-1].stage.basis


def cut_as_it_would_be(play: Play) -> list[Entry] | None:
    """The seeds that the first stage gives now, if the final was announced with others."""
    if len(play.announced_stages) < 2:
        return None
    first, final = play.stages
    played = {e for g in final.published_games() if g.is_confirmed and g.sides for e in g.players}
    kept = played | {entry for entry in final.members if entry.is_active}
    ranked = (row.entry for row in StageStandings(play, first).overall())
    seeds = [entry for entry in ranked if entry in kept or entry.is_present][: play.pack.final_stage.cut]
    return None if seeds == final.members else seeds
