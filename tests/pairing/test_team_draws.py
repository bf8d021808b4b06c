import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hall.rounds.match_reasons import why_matched
from pairing import engine
from pairing.queries.draw_files import draw_file
from pairing.queries.knockout import knockout_tree
from pairing.queries.readiness import stale_drafts, warnings_before_draw, why_not_ready
from pairing.services.arrangements import arrange
from pairing.services.draft_changes import swap_players
from pairing.services.drafts import publish_rounds
from tests.support.teams import TeamTournament
from tournament.errors import Conflict, Invalid
from tournament.models import Entry, Table, Team
from tournament.queries.team_standings import team_standings
from tournament.services.events import finish_event
from tournament.services.team_attendance import drop_team

pytestmark = pytest.mark.django_db


def met(matches):
    return {"".join(sorted(team.name for team in match.teams)) for match in matches}


def test_five_teams_meet_each_other_once_and_each_has_one_bye():
    hall = TeamTournament(5, 3, rules={"first_stage.rounds": 5}).play_rounds(5)
    matches = list(hall.state.stages[0].published_matches())
    assert len(met(matches)) == 15
    assert all(why_matched(match, hall.event.pack).endswith(".") for match in matches)
    rows = team_standings(hall.state)
    assert [(row.team.name, row.metrics["points"]) for row in rows] == list(
        zip("ABCDE", (10, 8, 6, 4, 2), strict=True)
    )
    assert (rows[0].metrics["battle_points"], rows[0].metrics["game_wins"]) == (4 * 33 + 32, 4 * 3 + 2)
    assert [row.metrics["points"] for row in hall.standings[:3]] == [44] * 3


def test_a_round_is_not_complete_while_boards_are_unset():
    hall = TeamTournament(4, 3)
    first, second = hall.pair()
    hall.score(first, 20, 20, 20)
    round_state = hall.state.pods[0].latest
    assert (round_state.games_out, round_state.is_complete, round_state.round.state) == (
        [],
        False,
        "published",
    )
    assert why_not_ready(hall.state).startswith("The boards are not set yet")
    with pytest.raises(Conflict, match="boards are not set"):
        finish_event(hall.event, by=hall.organiser)
    hall.score(second, 10, 10, 10)
    assert (hall.state.pods[0].latest.round.state, why_not_ready(hall.state)) == ("finished", "")


def test_wrong_boards_are_refused_and_the_same_boards_twice_are_harmless():
    hall = TeamTournament(2, 3)
    [match] = hall.pair()
    a, b = match.a.players, match.b.players
    right = list(zip(a, b, strict=True))
    for boards, why in [
        (right[:2], "Without an opponent"),
        ([*right[:2], (a[2], None), (None, b[2])], "Without an opponent"),
        ([*right[:2], (a[0], b[2])], "two boards"),
        (list(zip(b, a, strict=True)), "does not play for"),
    ]:
        with pytest.raises(Invalid, match=why):
            hall.enter_boards(match, boards)
    for _twice in range(2):
        hall.enter_boards(match, right)
    assert [game.players for game in hall.games] == right
    with pytest.raises(Conflict, match="set already"):
        hall.enter_boards(match, list(zip(a, b[::-1], strict=True)))


def test_a_short_team_is_named_and_forfeits_its_empty_board():
    hall = TeamTournament(2, 4)
    hall.drop(hall["B1"])
    assert any("B (3 of 4)" in warning for warning in warnings_before_draw(hall.state))
    assert hall.team("B").captain.name == "B2"
    match = hall.score(hall.pair()[0], 10, 10, 10)
    assert (match.winner.name, sorted(match.outcome.score)) == ("A", [30, 50])


def test_a_match_has_neighbouring_tables_around_closed_and_fixed_ones():
    hall = TeamTournament(6, 3)
    assert sorted(match.tables for match in hall.pair(publish=False)) == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    Table.objects.create(event=hall.event, number=5, out_of_use=True)
    Entry.objects.filter(name="C3").update(fixed_table=1)
    assert stale_drafts(hall.state)
    assert sorted(match.tables for match in hall.pair()) == [[1, 2, 3], [6, 7, 8], [9, 10, 11]]
    hall.set_boards()
    assert hall.game_of("C3").table == 1


def test_a_swap_is_replayed_from_the_draw_file():
    hall = TeamTournament(5, 3)
    first, second, bye = hall.pair(publish=False)
    swap_players(hall.event, first.a, bye.a, by=hall.organiser)
    swap_players(hall.event, first.b.captain, second.b.captain, by=hall.organiser)
    publish_rounds(hall.event, {first.round.pk: ""}, by=hall.organiser)
    assert [set(match.teams) for match in hall.matches] == [{bye.a, second.b}, {second.a, first.b}, {first.a}]
    replay = engine.draw(engine.from_file(draw_file(hall.event, first.round.pk, by=hall.organiser)))
    assert [(p.a, p.b) for p in replay.pairs] == [(str(m.a.pk), str(m.b.pk)) for m in hall.matches[:2]]


def test_arrangements_between_players_hold_for_their_teams():
    hall = TeamTournament(5, 3)
    arrange(hall.event, "grudge", hall["A2"], hall["D3"], by=hall.organiser)
    arrange(hall.event, "bye", hall["B1"], None, by=hall.organiser)
    with pytest.raises(Conflict, match="arranged already"):
        arrange(hall.event, "bye", hall["A1"], None, by=hall.organiser)
    assert met(hall.pair()) == {"AD", "B", "CE"}


def test_a_level_knockout_match_goes_to_the_better_seed_and_its_games_may_be_drawn():
    hall = TeamTournament(4, 3, rules={"first_stage.rounds": 3, "final_stage.cut": 4}).play_rounds(3)
    top, other = hall.pair()
    assert met([top]) == {"AD"}
    assert (hall.score(top, 10, 10, 10).outcome.decided_by, hall.score(other, 9, 10, 10).winner.name) == (
        "seed",
        "C",
    )
    assert [slot.vp for slot in knockout_tree(hall.state.pods[0])[0][1].slots] == [29, 31]
    hall.score(hall.pair()[0], 0, 0, 0)
    assert [(row.team.name, row.decided_by) for row in team_standings(hall.state)] == [
        ("C", None), ("A", "wins"), ("B", "wins"), ("D", "seed"),
    ]  # fmt: skip
    assert why_not_ready(hall.state).startswith("Every round has been played")


def test_a_team_that_drops_makes_the_draft_stale():
    hall = TeamTournament(4, 3)
    hall.pair(publish=False)
    drop_team(hall.team("D"), by=hall.organiser)
    assert "D" not in "".join(met(hall.pair()))


def test_64_teams_of_8_take_as_many_queries_as_8():
    def queries(number):
        hall = TeamTournament(0, 8, slug=f"of-{number}")
        teams = Team.objects.bulk_create(
            Team(event=hall.event, name=n, folded_name=n) for n in map(str, range(number))
        )
        Entry.objects.bulk_create(
            Entry(
                event=hall.event,
                name=f"{team} {n}",
                folded_name=f"{team} {n}",
                team=team,
                board=n,
                checked_in=True,
            )
            for team in teams
            for n in range(8)
        )
        with CaptureQueriesContext(connection) as made:
            assert len(hall.pair()) == number // 2
            assert len(team_standings(hall.state)) == number
        return len(made)

    assert queries(64) == queries(8)
