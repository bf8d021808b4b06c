"""Games with their players and outcomes, in a fixed number of queries however many there are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q

from rulepacks.pack import Pack
from rulepacks.penalties import score_penalised
from rulepacks.scoring import Outcome, Side, score, score_bye, score_forfeit
from tournament.models import Entry, Event, Game, Round, Sheet
from tournament.queries import game_parts
from tournament.queries.game_parts import Fetch, often


@dataclass(frozen=True, slots=True, eq=False)
class GameView:
    id: UUID
    round: Round
    table: int | None
    table_name: str
    extra_minutes: int
    kind: str
    state: str
    reason: Mapping[str, Any]
    a: Entry
    b: Entry | None
    outcome: Outcome | None  # derived from the sheet that counts, never stored
    sides: Sequence[Side]
    forfeited: Sequence[int]
    claims: tuple[Sheet, ...]  # each player's latest sheet, oldest first, until one is confirmed

    @property
    def players(self) -> tuple[Entry, ...]:
        return (self.a, self.b) if self.b else (self.a,)

    @property
    def is_confirmed(self) -> bool:
        return self.state == Game.State.CONFIRMED

    @property
    def is_missed(self) -> bool:
        """A round that a latecomer takes as a loss. It is kept as a bye that was forfeited."""
        return self.b is None and bool(self.forfeited)

    @property
    def has_sat_out(self) -> bool:
        """Byes and spare games count together."""
        return self.kind != Game.Kind.GAME and not self.is_missed

    @property
    def needs_winner(self) -> bool:
        return self.round.pod.stage.is_final

    @property
    def winner(self) -> Entry | None:
        return None if not self.outcome or self.outcome.winner is None else self.players[self.outcome.winner]

    def counts(self, sheet: Sheet) -> bool:
        """Whether the confirmed result is what this sheet says."""
        return self.is_confirmed and (self.sides, self.forfeited) == (sheet.sides, sheet.forfeited)

    def opponent_of(self, entry: Entry) -> Entry | None:
        return self.b if entry == self.a else self.a

    def claim_by(self, entry: Entry) -> Sheet | None:
        return next((sheet for sheet in self.claims if sheet.entry_id == entry.pk), None)

    def claim_against(self, entry: Entry | None) -> Sheet | None:
        opponent = self.opponent_of(entry) if entry else None
        return self.claim_by(opponent) if opponent else None


def sheet_outcome(
    pack: Pack, sides: Sequence[Side], forfeited: Sequence[int], *, needs_winner: bool
) -> Outcome:
    if forfeited:
        return score_forfeit(pack, (0 in forfeited, 1 in forfeited))
    return score(pack, (sides[0], sides[1]), needs_winner=needs_winner)


def _outcome(
    pack: Pack, sides: Sequence[Side], forfeited: Sequence[int], taken: tuple[int, int], *, needs_winner: bool
) -> Outcome:
    if not (sides or forfeited):
        return score_bye(pack)
    if sides and any(taken):
        return score_penalised(pack, (sides[0], sides[1]), taken, needs_winner=needs_winner)
    return sheet_outcome(pack, sides, forfeited, needs_winner=needs_winner)


def by_table(games: Iterable[GameView]) -> list[GameView]:
    """With byes last."""
    return sorted(games, key=lambda game: (not game.table, game.table))


def load_game(event: Event, game_id: UUID) -> GameView:
    for game in _load(event, often(game_parts.one_game, event.pk, game_id)):
        return game
    raise Game.DoesNotExist


def games_of(event: Event, entry: Entry) -> list[GameView]:
    """What a player may know of their own games: no drafts."""
    seated = _load(event, often(game_parts.games_seating, entry.pk))
    games = [game for game in seated if game.round.state in Round.SHOWN]
    # A spare serves pods in any order; a player who has changed pods has rounds in more than one.
    return (
        games if entry.is_spare else sorted(games, key=lambda g: (g.round.pod.stage.number, g.round.number))
    )


def load_games(event: Event, where: Q) -> list[GameView]:
    """The games that match, in the order they were drawn."""
    ids = list(game_parts.games_in(event.pk).filter(where).values_list("pk", flat=True))
    return _load(event, lambda part: list(part(Game.objects.filter(pk__in=ids))))


def view_games(
    event: Event, pack: Pack, entries: Mapping[UUID, Entry], rounds: Mapping[int, Round]
) -> list[GameView]:
    """Games of rounds and entries that the caller has loaded. Any drawn since then are left out."""
    return _view(often(game_parts.games_in, event.pk), pack, entries, rounds)


def _load(event: Event, fetch: Fetch) -> list[GameView]:
    entries, rounds = (
        {row.pk: row for row in fetch(part)} for part in (game_parts.entries, game_parts.rounds)
    )
    return _view(fetch, event.pack, entries, rounds)


def _view(
    fetch: Fetch, pack: Pack, entries: Mapping[UUID, Entry], rounds: Mapping[int, Round]
) -> list[GameView]:
    rows = fetch(game_parts.rows)
    seats: dict[UUID, dict[int, Entry | None]] = defaultdict(dict)
    for game_id, side, entry_id in fetch(game_parts.seats):
        seats[game_id][side] = entries.get(entry_id)
    claims: dict[UUID, dict[UUID | None, Sheet]] = defaultdict(dict)
    states = {row.state for row in rows}
    for sheet in fetch(game_parts.claims) if states.intersection(game_parts.UNSETTLED) else ():
        claims[sheet.game_id][sheet.entry_id] = sheet
    penalties: Counter[tuple[UUID, UUID]] = Counter()
    for game_id, entry_id, amount in fetch(game_parts.penalties) if Game.State.CONFIRMED in states else ():
        penalties[game_id, entry_id] += int(amount)

    views = []
    for pk, round_id, table, name, extra, kind, state, reason, sides, forfeited in rows:
        round_, a, b = rounds.get(round_id), seats[pk].get(0), seats[pk].get(1)
        if round_ is None or a is None:
            continue
        outcome = None
        if state == Game.State.CONFIRMED:
            taken = (penalties[pk, a.pk], penalties[pk, b.pk]) if b and penalties else (0, 0)
            outcome = _outcome(pack, sides, forfeited, taken, needs_winner=round_.pod.stage.is_final)
        latest = tuple(sorted(claims[pk].values(), key=lambda sheet: sheet.number)) if pk in claims else ()
        views.append(
            GameView(
                pk,
                round_,
                table,
                name or "",
                extra,
                kind,
                state,
                reason,
                a,
                b,
                outcome,
                sides,
                forfeited,
                latest,
            )
        )
    return views
