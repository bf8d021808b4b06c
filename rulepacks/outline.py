"""An event's plan in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulepacks.pack import Pack
from rulepacks.plan import StagePlan, has_cut, plan_final_stage, plan_first_stage, rounds_without_rematch
from rulepacks.words import count, listed


@dataclass(frozen=True)
class Outline:
    headline: str
    details: tuple[str, ...]
    warnings: tuple[str, ...]
    minutes: int


def outline(pack: Pack, players: int, *, flights: Sequence[int] = ()) -> Outline:
    """What will happen with this many players, who are at least two. ``flights`` splits them."""
    parts = [plan_first_stage(pack, size, of=players) for size in flights or (players,)]
    first = StagePlan(tuple(size for part in parts for size in part.pod_sizes), parts[0].rounds)
    final = plan_final_stage(pack, pack.final_stage.cut) if has_cut(pack, players) else None
    field = count(len(first.pod_sizes), "pod") if len(first.pod_sizes) > 1 else "one field"
    field += f" in {len(parts)} flights" if len(parts) > 1 else ""
    headline = (
        f"{count(players, 'player')}: {field} on {count(max(part.tables for part in parts), 'table')}, "
        f"{count(first.rounds, 'round')}, {f'then the top {final.players}' if final else 'no cut'}"
    )
    details = _first_stage_details(pack, first) + (_final_stage_details(pack, final) if final else [])
    rounds = first.rounds * len(parts) + (final.rounds if final else 0)
    minutes = rounds * pack.round_minutes + (rounds - 1) * pack.break_minutes
    warnings = _too_many_rounds(first, "there will be rematches from round {next}")
    warnings += _too_many_rounds(final, "their part of the final ends there") if final else []
    return Outline(headline, tuple(details), tuple(warnings), minutes)


def _first_stage_details(pack: Pack, plan: StagePlan) -> list[str]:
    details = []
    if len(plan.pod_sizes) > 1:
        sizes = (f"{plan.pod_sizes.count(size)} of {size}" for size in dict.fromkeys(plan.pod_sizes))
        details.append(f"Pods are drawn at random: {listed(sizes)}. Each goes on at its own pace.")
    if any(size % 2 for size in plan.pod_sizes):
        details.append("Each round one player meets a spare player, or has a bye if no spare is free.")
    if pack.final_stage.cut > plan.players:
        details.append(f"There is a cut only with {pack.final_stage.cut} players or more.")
    return details


def _final_stage_details(pack: Pack, plan: StagePlan) -> list[str]:
    rounds, size = count(plan.rounds, "round"), plan.pod_sizes[0]
    if plan.knockout:
        return [f"The top {size} play a knockout over {rounds}, the best seed against the last."]
    if len(plan.pod_sizes) > 1:
        places = "the places below" if len(plan.pod_sizes) > 2 else f"places {size + 1}–{plan.players}"
        who = f"Seeds 1–{size} play for the title and seeds {size + 1}–{plan.players} for {places}"
    else:
        who = f"The top {size} play as one group"
    points = "carry over" if pack.final_stage.carry_points else "start again from zero"
    details = [f"{who}, over {rounds} without draws, opening with 1 v {size}. Points {points}."]
    if 2**plan.rounds < size:
        details.append("More than one finalist can end unbeaten; tie-breaks then decide the title.")
    return details


def _too_many_rounds(plan: StagePlan, effect: str) -> list[str]:
    sizes = [size for size in plan.pod_sizes if size > 1]
    if plan.knockout or not sizes:
        return []
    size = min(sizes, key=rounds_without_rematch)
    most = rounds_without_rematch(size)
    if plan.rounds <= most:
        return []
    return [f"{size} players have all met after {count(most, 'round')}, so {effect.format(next=most + 1)}."]
