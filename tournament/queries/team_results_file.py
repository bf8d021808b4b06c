"""The teams' part of the results file. It has the form of the whole, with teams for players."""

from collections import defaultdict
from typing import Any

from rulepacks.matches import most_points
from rulepacks.sheet_fields import figure_in
from rulepacks.words import plain
from tournament.queries.event_state import EventState
from tournament.queries.matches import MatchState
from tournament.queries.team_standings import team_standings


def team_results(state: EventState) -> dict[str, Any]:
    pack, teams = state.pack, [row.team for row in team_standings(state)]
    fields = [field.key for field in pack.sheet.fields if not field.is_choice]
    rounds: list[dict[int, list[dict[str, Any]]]] = [defaultdict(list), defaultdict(list)]
    for stage, by_number in zip(state.announced_stages, rounds, strict=False):
        for match in (match for match in stage.published_matches() if match.outcome):
            by_number[match.round.number].append(_match(match, fields))
    first, final = ([{"round": n, "games": games[n]} for n in sorted(games)] for games in rounds)
    return {
        "points_system": {"win": plain(most_points(pack)), "unplayed_vp": "mean"},
        "ranking": list(pack.teams.ranking),
        "fields": fields,
        "players": [str(team.pk) for team in teams],
        "names": {str(team.pk): team.name for team in teams},
        "lots": {str(team.pk): team.lot for team in teams},
        "organiser": {str(team.pk): team.organiser_order for team in teams if team.organiser_order},
        "rounds": first,
        "final_rounds": final,
    }


def _match(match: MatchState, fields: list[str]) -> dict[str, Any]:
    outcome = match.outcome
    assert outcome
    return {
        "a": str(match.a.pk),
        "b": str(match.b.pk) if match.b else None,
        "points": [plain(outcome.points[0]), plain(outcome.points[1]) if match.b else None],
        "score": list(outcome.vp),
        "winner": None if outcome.winner is None else "ab"[outcome.winner],
        "fields": [
            {key: sum(int(figure_in(game.fields[side], key)) for game in match.results) for key in fields}
            for side in (0, 1)
        ],
        "played": outcome.ending == "played",
        "game_wins": list(outcome.game_wins),
        "battle_points": [plain(score) for score in outcome.score],
    }
