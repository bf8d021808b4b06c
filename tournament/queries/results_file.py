"""The results file, from which ``musterhall rank`` or anyone else can recompute the standings."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from rulepacks.sheet_rules import SheetRules
from rulepacks.words import plain
from tournament.models import Game, Stage
from tournament.queries.entrants import unnamed_members
from tournament.queries.event_state import EventState
from tournament.queries.games import GameState
from tournament.queries.leagues import uncounted_for
from tournament.queries.standings import expelled_in
from tournament.queries.team_results_file import team_results


def results_file(state: EventState) -> dict[str, Any]:
    """The event's results as JSON values.

    ``rounds`` holds the first stage, which ranks the whole field; ``final_rounds`` holds the rest.
    """
    scoring, stages = state.pack.scoring, state.announced_stages
    unnamed, taken = unnamed_members(state), state.points_taken(Stage.FIRST)
    given, vp_given = state.points_given(Stage.FIRST), state.vp_given(Stage.FIRST)
    players = [entry for entry in stages[0].shown_members if entry not in unnamed] if stages else []
    rounds: list[dict[int, list[dict[str, Any]]]] = [defaultdict(list), defaultdict(list)]
    dropped_by = _dropped_by(state)
    for stage, by_number in zip(stages, rounds, strict=False):
        for game in stage.published_games():
            if game.is_confirmed:
                dropped = {"dropped_by": dropped_by[game.id]} if game.id in dropped_by else {}
                by_number[game.round.number].append(_game(game, state.pack.sheet) | dropped)
    first, final = ([{"round": n, "games": games[n]} for n in sorted(games)] for games in rounds)
    expelled = expelled_in(state)
    points = {
        "win": scoring.win_points,
        "draw": scoring.draw_points,
        "loss": scoring.loss_points,
        "bye": scoring.bye_points,
    }
    return {
        "id": state.event.slug,
        "game": state.pack.name,
        "points_system": {result: plain(value) for result, value in points.items()}
        | ({"unplayed_vp": "mean"} if scoring.bye.vp == "mean" else {}),
        "ranking": list(state.pack.ranked_by),
        "fields": [field.key for field in state.pack.sheet.fields if field.share or not field.is_choice],
        "players": [str(entry.pk) for entry in players],
        "names": {str(entry.pk): str(entry) for entry in players},
        "lots": {str(entry.pk): entry.lot for entry in players},
        "organiser": {str(entry.pk): entry.organiser_order for entry in players if entry.organiser_order},
        "penalties": {str(entry.pk): plain(taken[entry.pk]) for entry in players if entry.pk in taken},
        "bonuses": {str(entry.pk): plain(given[entry.pk]) for entry in players if entry.pk in given},
        "bonus_vp": {str(entry.pk): int(vp_given[entry.pk]) for entry in players if entry.pk in vp_given},
        "expelled": [str(entry.pk) for entry in players if entry.pk in expelled],
        **({"many_games_a_round": True} if state.pack.league.is_undrawn else {}),
        "rounds": first,
        "final_rounds": final,
    } | ({"teams": team_results(state)} if state.pack.team_size else {})


def _dropped_by(state: EventState) -> dict[UUID, list[str]]:
    """By game, the players of a league for whom it does not count."""
    games = (game for stage in state.announced_stages for game in stage.published_games())
    uncounted = uncounted_for(state.pack, games)
    return defaultdict(list, {game: [str(e.pk) for e in entries] for game, entries in uncounted.items()})


def _game(game: GameState, sheet: SheetRules) -> dict[str, Any]:
    """One game of the file. A game against a spare is written as a bye with the points that were earned."""
    outcome = game.outcome
    assert outcome
    opponent = game.b if game.kind == Game.Kind.GAME else None
    return {
        "a": str(game.a.pk),
        "b": str(opponent.pk) if opponent else None,
        "points": [plain(outcome.points[0]), plain(outcome.points[1]) if opponent else None],
        "score": [outcome.vp[0], outcome.vp[1] if game.b else None],
        "winner": None if outcome.winner is None else "ab"[outcome.winner],
        "grade": outcome.grade,
        "fields": [
            {k: int(v) for k, v in side.items() if isinstance(v, int)}
            for side in map(sheet.as_ranked, outcome.fields)
        ],
        "played": game.was_played,
    } | ({"vp_taken": list(game.vp_taken)} if outcome.mean_for is not None and any(game.vp_taken) else {})
