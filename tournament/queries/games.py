"""Games with their players and outcomes, in a fixed number of queries however many there are."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q

from rulepacks.pack import Pack
from rulepacks.penalties import penalise, penalise_as_in_0_1_0
from rulepacks.scoring import Outcome, score, score_bye, score_forfeit
from rulepacks.sheet_fields import Side
from tournament.errors import NotFound
from tournament.keys import digest
from tournament.models import Entry, Event, Game, Round, Sheet
from tournament.queries import game_parts


@dataclass(frozen=True, slots=True, eq=False)
class GameState:
    id: UUID
    round: Round
    table: int | None
    table_name: str
    terrain: str
    extra_minutes: int
    kind: str
    state: str
    reason: Mapping[str, Any]
    a: Entry
    b: Entry | None
    outcome: Outcome | None  # derived from the sheet that counts, never stored
    sides: Sequence[Side]
    forfeited: Sequence[int]
    vp_taken: tuple[int, int]  # from each side by a judge; sheets hold what was scored before that
    claims: tuple[Sheet, ...]  # each player's latest sheet, oldest first, until one is confirmed
    penalised_as_before: bool = False  # every VP penalty in it was recorded by version 0.1.0
    match_id: UUID | None = None  # in a team event

    @property
    def players(self) -> tuple[Entry, ...]:
        return (self.a, self.b) if self.b else (self.a,)

    @property
    def competitors(self) -> tuple[Entry, ...]:
        return self.players

    @property
    def about_table(self) -> str:
        """Its table's name and terrain, where it has them."""
        return " · ".join(filter(None, (self.table_name, self.terrain)))

    @property
    def is_confirmed(self) -> bool:
        return self.state == Game.State.CONFIRMED

    @property
    def was_played(self) -> bool:
        """Whether its result came from the table, and not from a bye, a forfeit or what counts as one."""
        return bool(self.sides) and not (self.outcome and self.outcome.mean_for is not None)

    @property
    def result_digest(self) -> str:
        """A digest of the result. A form sends it back, so as not to replace one that it did not show."""
        return digest(json.dumps([self.sides, self.forfeited], sort_keys=True))[:16]

    @property
    def is_missed(self) -> bool:
        """A round that a latecomer takes as a loss. It is kept as a bye that was forfeited."""
        return self.b is None and bool(self.forfeited)

    @property
    def is_made_up(self) -> bool:
        """A bye or a loss given for a missed round. No draw made it, so its reason has no points."""
        return self.reason["why"] in ("missed", "awarded") and not self.reason["points"]

    @property
    def is_logged(self) -> bool:
        """Whether a league's player logged it. They are side a."""
        return bool(self.reason["why"] == "logged")

    @property
    def is_undrawn(self) -> bool:
        """Whether it is a league's game on which no later draw depends."""
        return self.reason["why"] in ("logged", "round_robin")

    @property
    def has_sat_out(self) -> bool:
        """Whether it is a bye or a game against a spare, which count together."""
        return self.kind != Game.Kind.GAME and not self.is_missed

    @property
    def needs_winner(self) -> bool:
        """In a team event it is the match that may need one, and never a game."""
        return self.round.pod.stage.is_final and not self.match_id

    @property
    def winner(self) -> Entry | None:
        return None if not self.outcome or self.outcome.winner is None else self.players[self.outcome.winner]

    def counts(self, sheet: Sheet) -> bool:
        """Whether the confirmed result is what this sheet says."""
        return self.is_confirmed and (self.sides, self.forfeited) == (sheet.sides, sheet.forfeited)

    @property
    def penalised(self) -> list[tuple[Entry, int]]:
        return [(entry, vp) for entry, vp in zip(self.players, self.vp_taken, strict=False) if vp]

    def opponent_of(self, entry: Entry) -> Entry | None:
        return self.b if entry == self.a else self.a

    def claim_by(self, entry: Entry) -> Sheet | None:
        return next((sheet for sheet in self.claims if sheet.entry_id == entry.pk), None)

    def claim_against(self, entry: Entry | None) -> Sheet | None:
        opponent = self.opponent_of(entry) if entry else None
        return self.claim_by(opponent) if opponent else None

    @property
    def is_reported(self) -> bool:
        return self.state == Game.State.REPORTED

    @property
    def is_disputed(self) -> bool:
        return self.state == Game.State.DISPUTED


def sheet_outcome(
    pack: Pack, sides: Sequence[Side], forfeited: Sequence[int], *, needs_winner: bool
) -> Outcome:
    if forfeited:
        return score_forfeit(pack, (0 in forfeited, 1 in forfeited))
    if not sides:
        return score_bye(pack)
    return score(pack, (sides[0], sides[1]), needs_winner=needs_winner)


def after_penalties(
    pack: Pack, scored: Outcome, taken: tuple[int, int], *, needs_winner: bool, as_before: bool
) -> Outcome:
    if not any(taken):
        return scored
    return (penalise_as_in_0_1_0 if as_before else penalise)(pack, scored, taken, needs_winner=needs_winner)


def since_cleared(sheets: Sequence[Sheet]) -> Sequence[Sheet]:
    """Of one game's sheets in order, those that staff have not set aside."""
    return sheets[max((place for place, sheet in enumerate(sheets, 1) if sheet.is_clearing), default=0) :]


def by_table(games: Iterable[GameState]) -> list[GameState]:
    """The games in order of table, with byes last."""
    return sorted(games, key=lambda game: (not game.table, game.table))


def load_game(event: Event, game_id: UUID) -> GameState:
    for game in _states_of_whole(event.pack, game_parts.game_with_players(event.pk, game_id)):
        return game
    raise NotFound(Game)


def games_of(event: Event, entry: Entry) -> list[GameState]:
    """What a player may know of their own games: no drafts."""
    shown = (game for game in game_parts.games_with_players_of(entry.pk) if game.round.state in Round.SHOWN)
    games = list(_states_of_whole(event.pack, shown))
    # A spare serves pods in any order; a player who has changed pods has rounds in more than one.
    return (
        games if entry.is_spare else sorted(games, key=lambda g: (g.round.pod.stage.number, g.round.number))
    )


def load_games(event: Event, where: Q) -> list[GameState]:
    """The games that match, in the order they were drawn."""
    ids = list(game_parts.games_in(event.pk).filter(where).values_list("pk", flat=True))
    games = Game.objects.filter(pk__in=ids)
    entries = {entry.pk: entry for entry in game_parts.entries(games)}
    rounds = {round_.pk: round_ for round_ in game_parts.rounds(games)}
    return game_states(games, event.pack, entries, rounds)


def _states_of_whole(pack: Pack, games: Iterable[Any]) -> Iterator[GameState]:
    for game in games:
        sheets = game_parts.sheets_of(game.id) if game.state in game_parts.UNSETTLED else ()
        b = game.seat_b.entry if game.b_id else None
        yield _game_state(pack, game, game.round, game.seat_a.entry, b, sheets)


def game_states(
    games: game_parts.Games, pack: Pack, entries: Mapping[UUID, Entry], rounds: Mapping[int, Round]
) -> list[GameState]:
    """The games of rounds and entries that the caller has loaded. Any drawn since are left out."""
    rows = list(game_parts.rows(games))
    sheets: dict[UUID, list[Sheet]] = defaultdict(list)
    # By id and not by state, since a game may have been confirmed since its row was read.
    for sheet in Sheet.objects.filter(game__in=[row.id for row in rows if row.state in game_parts.UNSETTLED]):
        sheets[sheet.game_id].append(sheet)
    return [
        _game_state(
            pack, row, rounds[row.round_id], entries[row.a_id], entries.get(row.b_id), sheets.get(row.id, ())
        )
        for row in rows
        if row.round_id in rounds and row.a_id in entries
    ]


def _game_state(
    pack: Pack, row: Any, round_: Round, a: Entry, b: Entry | None, sheets: Sequence[Sheet]
) -> GameState:
    outcome, taken = None, (int(row.a_penalty or 0), int(row.b_penalty or 0))
    as_before = any(taken) and not row.penalised_anew
    if row.state == Game.State.CONFIRMED:
        is_final = round_.pod.stage.is_final and not row.match_id
        scored = sheet_outcome(pack, row.sides, row.forfeited, needs_winner=is_final)
        outcome = after_penalties(pack, scored, taken, needs_winner=is_final, as_before=as_before)
    latest = {sheet.entry_id: sheet for sheet in since_cleared(sheets) if sheet.entry_id} if sheets else {}
    is_just_cleared = row.state in game_parts.UNSETTLED and not latest  # between the two queries
    return GameState(
        id=row.id,
        round=round_,
        match_id=row.match_id,
        table=row.table,
        table_name=row.table_name or "",
        terrain=pack.table.terrain_at(row.table),
        extra_minutes=row.extra_minutes,
        kind=row.kind,
        state=Game.State.PLAYING if is_just_cleared else row.state,
        reason=row.reason,
        a=a,
        b=b,
        outcome=outcome,
        sides=row.sides,
        forfeited=row.forfeited,
        vp_taken=taken,
        penalised_as_before=as_before,
        claims=tuple(sorted(latest.values(), key=lambda sheet: sheet.number)),
    )
