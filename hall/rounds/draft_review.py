"""A draft as the organiser reads it: by bracket, with what is unusual marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import ngettext

from hall.rounds.figures import brackets_of, seeds_of
from hall.rounds.match_reasons import is_unusual_match, why_matched
from hall.rounds.pod_names import pods_named
from hall.rounds.reasons import is_by_seeds, is_unusual, why_paired
from pairing.queries.drafts import is_odd_one_out, seating_digest
from pairing.queries.readiness import stale_drafts
from pairing.queries.seating import barred_from_spares, free_spares
from rulepacks.language import gettext as _
from rulepacks.pack import Pack
from rulepacks.words import count, figure, listed, spans
from tournament.models import Entry, Game, Round, Team
from tournament.queries.event_state import EventState
from tournament.queries.matches import MatchState, Meeting
from tournament.queries.missions import suggested_mission


@dataclass(frozen=True)
class DraftRow:
    game: Meeting
    bracket: str
    seats: list[tuple[Entry | Team, str]]  # each player or team, with their points or seed
    note: str  # only where the pairing is unusual
    is_fault: bool
    could_have_spare: bool

    @property
    def ids(self) -> list[str]:
        return [str(entry.pk) for entry in self.game.competitors]

    @property
    def tables(self) -> str:
        return spans(_tables(self.game))


@dataclass(frozen=True)
class DraftReview:
    title: str
    rounds: list[Round]
    digests: dict[Round, str]  # of each round's seating, for its buttons to send back
    lines: list[DraftRow]
    stale: list[Round]
    checks: list[tuple[bool, str]]
    missions: dict[int, str]  # the one suggested for each round number
    tables: int


def draft_review(state: EventState) -> DraftReview:
    drafts = [pod.rounds[-1] for pod in state.drafts]
    games = [game for draft in drafts for game in sorted(draft.meetings, key=_reading_order)]
    rounds, numbers = [draft.round for draft in drafts], sorted({draft.round.number for draft in drafts})
    spare_is_free, barred = bool(free_spares(state)), barred_from_spares(state)
    lines = [
        DraftRow(
            game=game,
            bracket=_bracket(game, state.pack),
            seats=list(zip(game.competitors, _standing(game, state.pack), strict=False)),
            note=_note(game, state.pack),
            is_fault=bool(game.reason.get("rematch") or game.reason.get("barred")),
            could_have_spare=spare_is_free
            and not (isinstance(game, MatchState) or game.a in barred or game.b)
            and is_odd_one_out(game),
        )
        for game in games
    ]
    title = _("{pods}, round {numbers}").format(
        pods=pods_named([r.pod.name for r in rounds]), numbers=listed(numbers)
    )
    return DraftReview(
        title=str(rounds[0]) if len(rounds) == 1 else title,
        rounds=rounds,
        digests={draft.round: seating_digest(draft) for draft in drafts},
        lines=lines,
        stale=[pod.rounds[-1].round for pod in stale_drafts(state)],
        checks=_checks(games, state.pack) + _checks_of_choices(games, state.pack),
        missions={number: suggested_mission(state, number) for number in numbers},
        tables=sum(len(_tables(game)) for game in games),
    )


def _tables(game: Meeting) -> Sequence[int]:
    if isinstance(game, MatchState):
        return game.tables
    return [game.table] if game.table else []


def _is_odd(game: Meeting) -> bool:
    return game.b is None if isinstance(game, MatchState) else game.kind != Game.Kind.GAME


def _is_spare(who: Entry | Team) -> bool:
    return isinstance(who, Entry) and who.is_spare


def _note(game: Meeting, pack: Pack) -> str:
    if isinstance(game, MatchState):
        return why_matched(game, pack, for_staff=True) if is_unusual_match(game) else ""
    return why_paired(game, pack, for_staff=True) if is_unusual(game) else ""


def _shortage(who: Entry | Team, pack: Pack) -> str:
    if isinstance(who, Entry) or len(who.available) >= pack.team_size:
        return ""
    return _("only {here} of {size} here").format(here=len(who.available), size=pack.team_size)


def _reading_order(game: Meeting) -> tuple[bool, float, int]:
    within = (
        (game.reason["seeds"][0] or Entry.MOST_SEEDS + 1)
        if _is_seeded(game)
        else min(_tables(game), default=0)
    )
    return _is_odd(game), 0 if _is_seeded(game) else -max(game.reason["points"]), within


def _is_seeded(game: Meeting) -> bool:
    stage = game.round.pod.stage
    return is_by_seeds(game) or stage.is_knockout or (stage.is_final and game.round.number == 1)


def _bracket(game: Meeting, pack: Pack) -> str:
    if _is_odd(game):
        return _("The odd one out")
    if _is_seeded(game):
        return _("By seed")
    if game.round.number == 1:
        return _("Drawn at random")
    if game.reason.get("by", ["points"])[0] != "points":
        return max(zip(game.reason["points"], brackets_of(game, pack), strict=True))[1]
    points = figure(max(game.reason["points"]))
    return _("{points}-point bracket").format(points=points)


def _standing(game: Meeting, pack: Pack) -> list[str]:
    if _is_seeded(game):
        figures = [capfirst(seed) for seed in seeds_of(game)]
    else:
        figures = [words if game.round.number > 1 else "" for words in brackets_of(game, pack)]
    sides = (pack.pairing.side_named(entry.side) for entry in game.competitors)
    short = (_shortage(who, pack) for who in game.competitors)
    figures = [" · ".join(filter(None, each)) for each in zip(figures, sides, short, strict=False)]
    return [*figures, _("Spare player, not ranked")]


def _checks(games: list[Meeting], pack: Pack) -> list[tuple[bool, str]]:
    rematches = [spans(_tables(game)) for game in games if game.reason.get("rematch")]
    barred = [spans(_tables(game)) for game in games if game.reason.get("barred")]
    by_hand = [game for game in games if game.reason["why"] == "by_hand" or game.reason.get("chosen")]
    byes = sum(game.b is None for game in games)
    seated = sum(not _is_spare(who) for game in games if game.b for who in game.competitors)
    at_tables = _("{players} at a table").format(players=count(seated, pack.entry_noun))
    if pack.league.is_on:
        at_tables = _("{players} with a game").format(players=count(seated, pack.entry_noun))
    elif pack.team_size:
        at_tables = ngettext("{number} match", "{number} matches", seated // 2).format(number=seated // 2)
    checks = [
        (True, f"{at_tables}, {count(byes, 'bye')}" if byes else at_tables),
        (
            not rematches,
            _("Rematch at table {tables}").format(tables=listed(rematches))
            if rematches
            else _("No rematches"),
        ),
        (not by_hand, _("Changed by hand") if by_hand else _("No changes by hand")),
    ]
    if barred:
        checks.append((False, _("A barred pair at table {tables}").format(tables=listed(barred))))
    return checks


def _checks_of_choices(games: list[Meeting], pack: Pack) -> list[tuple[bool, str]]:
    """Whether the seeds and sides that the organiser asked for were there to be used."""
    games = [game for game in games if not game.round.pod.stage.is_final]
    players = [
        (entry, game.round.number) for game in games for entry in game.competitors if not _is_spare(entry)
    ]
    faults, noun = [], pack.competitor_noun
    if pack.pairing.uses_seeds and (unseeded := sum(n == 1 and not entry.seed for entry, n in players)):
        faults.append(_("{players} without a seed").format(players=count(unseeded, noun)))
    if pack.pairing.sides and (unsided := sum(not entry.side for entry, _number in players)):
        faults.append(_("{players} without a side").format(players=count(unsided, noun)))
    if same := sum("same_side" in game.reason for game in games):
        matches = ngettext("{number} match", "{number} matches", same).format(number=same)
        faults.append(
            _("{games} within one side").format(games=matches if pack.team_size else count(same, "game"))
        )
    return [(False, fault) for fault in faults]
