"""A game's result in words, from one player's side."""

from tournament.models import Entry
from tournament.queries.games import GameView


def form_letter(game: GameView, entry: Entry) -> str:
    if game.outcome is None:
        return ""
    if game.is_missed:
        return "L"
    return "B" if game.b is None else "W" if game.winner == entry else "D" if game.outcome.is_drawn else "L"


def result_for(game: GameView, entry: Entry) -> str:
    """Who won, by how much, and against whom."""
    outcome, opponent = game.outcome, game.opponent_of(entry)
    if outcome is None:
        return f"Playing {opponent}"
    if opponent is None:
        return "Missed: a loss" if game.is_missed else f"Bye: a win with {outcome.vp[0]} VP"
    side = game.players.index(entry)
    won, score = game.winner == entry, f"{outcome.vp[side]}–{outcome.vp[1 - side]}"
    if outcome.ending == "forfeit":
        return f"Won by forfeit against {opponent}" if won else f"Forfeited against {opponent}"
    if outcome.is_drawn:
        return f"Drew {score} with {opponent}"
    how = (
        " by concession" if outcome.ending == "concession" else " on a decider" if outcome.decided_by else ""
    )
    grade = f" ({outcome.grade} victory)" if outcome.grade and won else ""
    return f"{'Won' if won else 'Lost'} {score}{how} against {opponent}{grade}"
