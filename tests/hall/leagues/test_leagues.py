"""Leagues, played through the services, the pages and the API."""

import re
from datetime import date
from html import unescape
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from exchange.exports.chat import standings_text
from exchange.exports.tables import games_table, standings_table
from hall.ceremony.certificates import certificates
from hall.dashboards.control_room.readiness import readiness
from hall.leagues.presenters import in_league, overview
from hall.rounds.next_step import next_step
from hall.setup.round_sections import RoundsSection
from pairing.queries.leagues import Opponents, rounds_opened
from pairing.services.league_games import call_off, log_game
from pairing.services.league_rounds import open_round, set_dates, settle_games
from rosters.models import RosterVersion
from rosters.queries.reports import checked
from rosters.services.handing_in import hand_in_file
from rulepacks.errors import BadPack
from rulepacks.league_rules import round_robin
from rulepacks.results_file import read_results
from rulepacks.shipped import shipped_pack
from rulepacks.words import listed
from tests.hall.packs.editing import SetUp
from tests.support.cast import Tournament, names, pairs
from tests.support.forms import form_in, form_on
from tournament.access import Actor
from tournament.errors import Conflict, NotFound
from tournament.models import Criterion, Event, Game, SoftMark
from tournament.queries.entrants import is_named_in_public
from tournament.queries.results_file import results_file
from tournament.queries.soft_rankings import rankings_shown
from tournament.services.copying import copy_event
from tournament.services.criteria import CriterionDetails, save_criterion
from tournament.services.events import finish_event
from tournament.services.rules import change_rules
from tournament.services.sheets import clear_result
from tournament.services.soft_rankings import RankingDetails, save_ranking

pytestmark = pytest.mark.django_db


def league(games, players="ABCD", pods=None, slug="open", **rules):
    rules = {f"league.{key}": value for key, value in rules.items()}
    rules |= {"league.games": games, "first_stage.rounds": 3, "first_stage.pod_size": pods}
    hall = Tournament(list(players), pack="swiss", rules=rules, slug=slug)
    if games == "drawn":
        hall.pair()
    else:
        open_round(hall.event, 1, by=hall.organiser)
    return hall


def log(hall, who, other, own, theirs, **more):
    return log_game(hall.event, hall[other], [{"vp": own}, {"vp": theirs}], by=Actor(entry=hall[who]), **more)


def play(hall, who, other, own, theirs):
    log(hall, who, other, own, theirs)
    return log(hall, other, who, theirs, own)


def vp(hall):
    return {row.entry.name: sum(result.vp for result in row.results) for row in hall.standings if row.results}


def said(browser, hall, path):
    """A page's words."""
    response = browser.get(hall.url(path), follow=True)
    assert response.status_code == 200, path
    return " ".join(unescape(strip_tags(response.text)).split())


def now(hall, who):
    return said(hall.browser(hall[who]), hall, "me/")


def column(export, hall, *headings):
    table = export(hall.state, hall.organiser)
    return sorted(tuple(row[table.headings.index(heading)] for heading in headings) for row in table.rows)


def can_play(hall, who):
    return "".join(names(Opponents(hall.state, hall[who]).left()))


@pytest.mark.parametrize("size", range(2, 10))
def test_a_round_robin_has_every_pair_once(size):
    sets = round_robin(range(size))
    assert sorted(tuple(sorted(pair)) for each in sets for pair in each) == list(combinations(range(size), 2))
    assert all(len({player for pair in each for player in pair}) == 2 * len(each) for each in sets)


@pytest.mark.parametrize(
    ("change", "words"), [({"teams.size": 3}, "teams"), ({"final_stage.cut": 4}, "no cut")]
)
def test_a_league_has_no_teams_and_no_cut(change, words):
    with pytest.raises(BadPack, match=words):
        shipped_pack("swiss").as_league("free").changed(change)


def test_a_logged_game_counts_once_and_only_when_confirmed():
    hall = league("free")
    game = log(hall, "A", "B", 12, 3, request_id="one", seen=0)
    assert vp(hall) == {}
    assert log(hall, "B", "A", 4, 12, seen=0) == game
    assert hall.games[0].is_disputed
    log(hall, "B", "A", 3, 12, seen=0)
    assert log(hall, "A", "B", 12, 3, request_id="one") == log(hall, "B", "A", 3, 12, seen=0) == game
    assert (vp(hall), Game.objects.count()) == ({"A": 12, "B": 3}, 1)
    with pytest.raises(Conflict, match="has been confirmed"):
        call_off(hall.event, game, by=Actor(entry=hall["B"]))
    with pytest.raises(Conflict, match="kind of event"):
        change_rules(hall.event, {"league.games": "drawn"}, by=hall.organiser)


@pytest.mark.parametrize(("who", "action"), [("A", "withdrawn"), ("B", "declined")])
def test_either_player_calls_a_game_off(who, action):
    hall = league("free")
    game = log(hall, "A", "B", 12, 3, request_id="one")
    with pytest.raises(NotFound):
        call_off(hall.event, game, by=Actor(entry=hall["C"]))
    for _twice in range(2):
        call_off(hall.event, game, by=Actor(entry=hall[who]))
    with pytest.raises(Conflict, match="set aside"):
        log(hall, "A", "B", 12, 3, request_id="one")
    assert (hall.games, len(hall.logged(f"league.{action}")), can_play(hall, "A")) == ([], 1, "BCD")
    other, notice = (
        "AB".replace(who, ""),
        f"Round 1: {who} {'withdrew' if who == 'A' else 'declined'} the game",
    )
    assert [name for name in "ABC" if notice in now(hall, name)] == [other]
    log(hall, "A", "B", 11, 3)
    assert notice not in now(hall, other)


def test_whom_a_player_can_still_play():
    hall = league("free", most_meetings=1)
    game = play(hall, "A", "B", 1, 0)
    log(hall, "C", "A", 1, 0)
    assert can_play(hall, "A") == "D"
    for other, words in (("B", "as often"), ("A", "not a player")):
        with pytest.raises(Conflict, match=words):
            log(hall, "A", other, 1, 0)
    for number in (2, 2, 3):
        open_round(hall.event, number, by=hall.organiser)
    hall.add("E")
    assert can_play(hall, "A") == "BDE"
    set_dates(hall.event, {3: (None, date(2020, 1, 31))}, by=hall.organiser)
    with pytest.raises(Conflict, match="last day of round 3"):
        log(hall, "A", "D", 1, 0)
    assert clear_result(hall.event, game, by=hall.organiser)


def test_the_best_games_of_each_round_count_here_and_in_the_results_file():
    hall = league("free", best_games=2)
    for other, own, theirs in (("B", 19, 20), ("C", 5, 4), ("D", 7, 7)):
        play(hall, "A", other, own, theirs)
    open_round(hall.event, 2, by=hall.organiser)
    play(hall, "A", "B", 1, 2)
    assert vp(hall) == {"A": 5 + 7 + 1, "B": 22, "C": 4, "D": 7}
    ranked = read_results(results_file(hall.state)).standings(hall.event.pack.ranked_by)
    assert [(each.id, each.metrics) for each in ranked] == [
        (str(r.entry.pk), r.metrics) for r in hall.standings
    ]
    assert hall.browser().get(hall.url(f"players/{hall['A'].pk}/")).text.count("Not counted") == 1
    desk = hall.browser(hall.organiser)
    for path in ("standings/", "staff/print/standings/"):
        assert desk.get(hall.url(path)).text.count("1 not counted") == 1
    assert "only a player's best 2 games count" in said(desk, hall, "standings/")
    assert column(standings_table, hall, "Name", "Games not counted") == [
        ("A", 1),
        ("B", 0),
        ("C", 0),
        ("D", 0),
    ]
    assert column(games_table, hall, "Game", "Counts for A", "Counts for B") == [
        (1, "No", "Yes"),
        (2, "Yes", "Yes"),
        (3, "Yes", "Yes"),
        (4, "Yes", "Yes"),
    ]


def test_groups_play_everyone_though_no_game_is_finished():
    hall = league("round_robin", "ABCDEFGHI", pods=4)
    for number in (2, 3):
        open_round(hall.event, number, by=hall.organiser)
    state = hall.state
    expected = {frozenset(pair) for pod in state.pods for pair in combinations(names(pod.members), 2)}
    assert (pairs(state.games_out), len(state.games_out)) == (expected, 6 + 10)


def test_unplayed_games_are_settled_in_one_step_after_a_preview():
    hall = league("drawn", "ABCDEF")
    forfeited, _unplayed, sent = hall.games
    hall.send(sent, 9, 4, by=sent.a)
    desk = hall.browser(hall.organiser)
    form = form_on(desk, hall.url("staff/league/settle/"), "See what this changes")
    preview = form.typed(**{str(forfeited.id): "b_forfeits", str(sent.id): "as_sent"}).send(desk)
    assert len(hall.state.games_out) == 3
    assert form_in(preview, "Apply it").send(desk).status_code == 302
    assert [game.winner for game in hall.games] == [forfeited.a, sent.a]
    with pytest.raises(Conflict, match="no longer waiting"):
        settle_games(hall.event, {sent.id: "set_aside"}, by=hall.organiser)
    assert {game.round.number for game in hall.pair()} == {2}


def test_each_rounds_list_is_checked_against_its_own_limit():
    hall = league("free", points_limits=[50, 100])
    text, by = b"Captain 60 pts\nGuard 30 pts\n", Actor(entry=hall["A"])
    first = hand_in_file(hall["A"], text, "list.txt", by=by)
    play(hall, "A", "B", 1, 0)
    with pytest.raises(Conflict, match="locked"):
        hand_in_file(hall["A"], b"Guard 30 pts\nBoy 6 pts\n", "list.txt", by=by)
    open_round(hall.event, 2, by=hall.organiser)
    second = hand_in_file(hall["A"], text, "list.txt", by=by)
    assert [(v.league_round, checked(hall.event, v).errors) for v in (first, second)] == [(1, 1), (2, 0)]


def test_set_up_an_archive_and_a_copy():
    hall = league("free")
    assert SetUp(hall, "rounds/").save(starts_1="2030-02-01", ends_1="2030-01-31") == 400
    assert (
        SetUp(hall, "rounds/").save(ends_1="2030-01-31", limit_1="500", limit_3="900", painting="on") == 302
    )
    play(hall, "A", "B", 3, 1)
    play(hall, "A", "B", 4, 1)
    api = hall.api(hall.organiser)
    rounds = api.get(hall.api_url("league/")).json()["rounds"]
    assert [(r["ends_on"], r["points_limit"]) for r in rounds] == [
        ("2030-01-31", 500),
        (None, 500),
        (None, 900),
    ]
    archive = SimpleUploadedFile("league.zip", api.get(hall.api_url("archive/")).getvalue())
    slug = api.post("/api/v1/archives/", {"file": archive}).json()["slug"]
    assert api.get(f"/api/v1/events/{slug}/league/").json()["rounds"] == rounds
    hall.event = Event.objects.get(slug=slug)
    assert vp(hall) == {"A": 7, "B": 2}
    copy = copy_event(hall.event, "Next year", by=hall.organiser)
    assert (copy.pack.league.points_limits, copy.round_dates.count()) == ((500, 500, 900), 0)
    assert names(copy.rankings.all()) == ["Games and painting"]


def test_the_api_plays_a_league():
    hall = league("free")

    def post(who, path, **body):
        response = hall.api(who).post(hall.api_url(f"league/{path}"), body, content_type="application/json")
        assert response.status_code == 200, response.text
        return response.json()

    sent = {"opponent": str(hall["B"].pk), "own": {"vp": 5}, "theirs": {"vp": 2}}
    declined = post(hall["A"], "games/", **sent)["game"]
    assert len(post(hall["B"], f"games/{declined}/call-off/")["opponents"]) == 3
    post(hall.organiser, "settle/", games=[post(hall["A"], "games/", **sent) | {"ruling": "as_sent"}])
    post(hall.organiser, "dates/", number=2, starts_on="2030-02-01", ends_on=None)
    assert post(hall.organiser, "open/", number=2)["rounds"][1]["starts_on"] == "2030-02-01"
    assert vp(hall) == {"A": 5, "B": 2}


@pytest.mark.parametrize("games", ["drawn", "free", "round_robin"])
def test_every_page_opens_in_a_league(games):
    hall = league(games)
    desk, phone = hall.browser(hall.organiser), hall.browser(hall["A"])
    paths = (
        "staff/ about/ pairings/ standings/ projector/ log/ staff/repairs/ staff/slips/ staff/print/by-name/"
    )

    def look():
        for path in (*paths.split(), "staff/league/settle/", "staff/settings/rounds/", "staff/settings/"):
            assert desk.get(hall.url(path), follow=True).status_code == 200, path
        assert [phone.get(hall.url(path)).status_code for path in ("me/", "me/roster/")] == [200, 200]

    look()
    if games == "free":
        log(hall, "B", "A", 2, 1)
    assert desk.get(hall.url(f"staff/games/{hall.games[0].id}/")).status_code == 200
    hall.settle()
    finish_event(hall.event, by=hall.organiser)
    look()


@pytest.mark.parametrize("games", ["free", "round_robin"])
def test_a_league_without_a_draw_speaks_of_no_bye_tables_or_draw_file(games):
    hall = Tournament(list("ABC"), pack="swiss", rules={"league.games": games, "first_stage.rounds": 3})
    assert [item.title for item in readiness(hall.state)][::3] == ["Dates", "Mission"]
    open_round(hall.event, 1, by=hall.organiser)
    if games == "free":
        play(hall, "A", "B", 10, 5)
    page, round_id = hall.browser().get(hall.url("pairings/")).text, hall.games[0].round.pk
    assert ("Round 1" in page, "draw file" in page.lower()) == (True, False)
    for path in (hall.url(f"pairings/{round_id}/draw.json"), hall.api_url(f"rounds/{round_id}/draw/")):
        assert hall.browser().get(path).status_code == 404


@pytest.mark.parametrize("games", ["drawn", "free", "round_robin"])
def test_a_league_has_numbered_games_and_no_tables_clocks_or_flights(games):
    rules = {"league.games": games, "first_stage.rounds": 3, "table.spectator_reports": False}
    hall = Tournament(list("ABCD"), pack="swiss", rules=rules)
    desk = hall.browser(hall.organiser)
    assert SetUp(hall, "rounds/").save(painting="on") == 302
    seen = {path: said(desk, hall, path) for path in ("staff/", "about/")}
    hall.pair() if games == "drawn" else open_round(hall.event, 1, by=hall.organiser)
    if games == "free":
        play(hall, "A", "B", 2, 1)
        log(hall, "C", "D", 2, 1)
    else:
        hall.send(hall.games[0], 2, 1, by=hall.games[0].a)
    game = hall.games[-1]
    paths = "staff/ pairings/ standings/ projector/ log/ staff/repairs/ staff/slips/ staff/print/by-name/"
    paths += (
        f" staff/print/slips/ staff/print/judging/ staff/soft/ staff/soft/judging/ staff/games/{game.id}/"
    )
    seen |= {f"{path} in play": said(desk, hall, path) for path in paths.split()}
    seen |= {path: said(hall.browser(game.a), hall, path) for path in ("me/", f"me/games/{game.id}/")}
    seen["rounds"] = said(desk, hall, "staff/settings/rounds/")
    unfit = re.compile(r".{0,30}\b(?:tables?|clock|flights?|timetable)\b.{0,30}", re.IGNORECASE)
    assert {path: found for path, words in seen.items() if (found := unfit.findall(words))} == {}
    assert f"Game {game.table}" in seen["pairings/ in play"]
    assert re.search(r"Round 1, game \d: reported", seen["log/ in play"])
    assert ("drawn at random" in seen["about/"]) == (games == "drawn")
    section = RoundsSection(hall.event, hall.event.pack, None)
    assert [name for name in section.fields if section.applies(name)] == ["first_stage__rounds"]


def test_a_drawn_round_of_which_nothing_was_played_holds_nothing_up():
    hall = league("drawn")
    desk, game = hall.browser(hall.organiser), hall.games[0]
    set_dates(hall.event, {1: (None, date(2020, 1, 31))}, by=hall.organiser)
    assert "is past its last day" in now(hall, "A")
    settle_games(hall.event, {each.id: "set_aside" for each in hall.games}, by=hall.organiser)
    assert f"the organiser set aside your game with {game.b.name}" in now(hall, game.a.name)
    room = said(desk, hall, "staff/")
    assert ("Pair round 2" in room, "has no game in round" in room) == (True, False)
    assert [game.round.number for game in hall.pair()] == [2, 2]
    hall.add("E")
    assert "E has no game in round" in said(desk, hall, "staff/")


@pytest.mark.parametrize(("last_day", "button"), [(date(2999, 1, 1), ""), (date(2020, 1, 1), "Open round 2")])
def test_the_next_round_is_urged_only_after_the_last_day(last_day, button):
    hall = league("free")
    set_dates(hall.event, {1: (None, last_day)}, by=hall.organiser)
    assert in_league(next_step(hall.state, None), hall.state).button == button
    desk = hall.browser(hall.organiser)
    answer = form_on(desk, hall.url("staff/"), "Open round 2").send(desk)
    if not button:
        assert "Round 1 runs until 1 Jan 2999." in answer.text
        assert rounds_opened(hall.state) == 1
        desk.post(answer.wsgi_request.path, {"action": 2, "force": 1})
    assert rounds_opened(hall.state) == 2


def test_finishing_asks_first_while_the_last_round_has_days_left():
    hall = league("free")
    for number in (2, 3):
        open_round(hall.event, number, by=hall.organiser)
    hall.event.round_dates.create(number=3, ends_on=date(2999, 1, 1))
    desk = hall.browser(hall.organiser)
    answer = form_on(desk, hall.url("staff/"), "Publish the final ranking").send(desk)
    assert ("Round 3 runs until 1 Jan 2999." in answer.text, hall.state.event.is_finished) == (True, False)


def test_a_round_with_no_games_says_so_and_nobody_has_a_place_by_lot():
    hall = league("free")
    desk = hall.browser(hall.organiser)
    assert "This round has no games yet." in said(desk, hall, "pairings/")
    assert "Nobody of that name" in said(desk, hall, "pairings/?q=zed")
    standings = said(desk, hall, "standings/")
    assert (standings.count("No result yet"), "Tie settled by: " in standings) == (4, False)
    assert "of 4" not in said(desk, hall, f"players/{hall['A'].pk}/")
    assert {*column(standings_table, hall, "Rank", "Decided by")} == {(None, None)}
    assert standings_text(hall.state).count(": no result yet") == 4
    play(hall, "A", "B", 9, 4)
    open_round(hall.event, 2, by=hall.organiser)
    for path in ("projector/", "staff/print/standings/"):
        places = {who: place for place, who in re.findall(r"([–\d]) ?([A-D])\b", said(desk, hall, path))}
        assert places == {"A": "1", "B": "2", "C": "–", "D": "–"}
    assert "Random" not in said(desk, hall, "staff/print/standings/")
    honoured = certificates(hall.state, hall.organiser)
    winners = {winner.name for honour in honoured["roll"] + honoured["others"] for winner in honour.winners}
    assert winners == {"A", "B"}
    finish_event(hall.event, by=hall.organiser)
    assert "No result yet" not in said(desk, hall, "standings/")
    assert column(standings_table, hall, "Rank") == [(1,), (2,), (3,), (4,)]
    assert "of 4" in said(desk, hall, f"players/{hall['A'].pk}/")


def test_a_list_is_asked_for_until_its_round_is_played_and_stands_while_its_limit_does():
    hall = league("free", points_limits=[50, 100])

    def asked():
        on_phones = [who for who in "ABCD" if "Not handed in" in now(hall, who)]
        assert overview(hall.state).without_roster == listed(hall[who] for who in on_phones)
        return "".join(on_phones)

    def hand_in(who):
        hand_in_file(hall[who], b"Captain 20 pts\nGuard 30 pts\n", "list.txt", by=Actor(entry=hall[who]))

    hand_in("A")
    RosterVersion.objects.update(league_round=None)  # as if it came before the event was made a league
    assert asked() == "BCD"
    play(hall, "B", "C", 1, 0)
    assert asked() == "D"
    open_round(hall.event, 2, by=hall.organiser)
    hand_in("B")
    assert asked() == "ACD"
    open_round(hall.event, 3, by=hall.organiser)
    assert asked() == "ACD"


def test_a_round_robin_names_the_opponents_of_later_rounds():
    hall = league("round_robin")
    [given] = (game.opponent_of(hall["A"]) for game in hall.games if hall["A"] in game.players)
    assert sorted(names([given, *Opponents(hall.state, hall["A"]).to_come()])) == list("BCD")
    assert "In later rounds you play" in now(hall, "A")


def test_the_api_makes_a_league():
    hall = league("free")

    def create(**body):
        body |= {"name": "Winter", "pack": "kill-team-2019"}
        return hall.api(hall.organiser).post("/api/v1/events/", body, content_type="application/json")

    pack = Event.objects.get(slug=create(league="round_robin", rounds=6).json()["slug"]).pack
    assert (pack.league.games, pack.first_stage.rounds, pack.final_stage.cut) == ("round_robin", 6, 0)
    assert (pack.table.judge_calls, pack.table.spectator_reports) == (False, False)
    assert [create(league="ladder").status_code, create(league="free", team_size=3).status_code] == [400, 400]


def test_a_league_can_show_painting_points_as_it_goes_but_not_what_players_give():
    hall = league("free")
    SetUp(hall, "rounds/").save(painting="on")
    play(hall, "A", "B", 3, 1)
    painting, by = hall.event.criteria.get(), hall.organiser
    SoftMark.objects.create(criterion=painting, entry=hall["B"], judge=by.user, value=10)
    sporting = save_criterion(hall.event, CriterionDetails("Sporting", Criterion.GivenBy.OPPONENT, 5), by=by)
    save_ranking(hall.event, RankingDetails("Overall", [("points", 1)], [sporting.pk]), by=by)
    assert hall.browser().get(hall.url("rankings/")).status_code == 403
    assert SetUp(hall, "rounds/").save(league__shows_rankings="on") == 302
    [table] = rankings_shown(hall.state, Actor())
    assert (table.ranking.name, table.winners) == ("Games and painting", [])
    assert [(row.entry.name, row.total) for row in table.rows if row.total] == [("B", 10), ("A", 3)]
    assert "With painting" in said(hall.browser(), hall, "standings/")
    assert "Overall" not in said(hall.browser(hall["A"]), hall, "rankings/")


@pytest.mark.parametrize("games", ["free", "round_robin", "drawn"])
def test_a_player_with_no_game_is_in_the_standings_unless_they_have_dropped(games):
    hall = league(games)
    if out := hall.state.games_out:
        settle_games(hall.event, {game.id: "set_aside" for game in out}, by=hall.organiser)
    hall.drop(hall["D"])
    assert sorted(row.entry.name for row in hall.standings) == ["A", "B", "C"]
    assert sorted(names(hall.event.entries.filter(is_named_in_public(hall.event)))) == ["A", "B", "C"]


def test_a_round_without_dates_is_not_hurried_while_its_games_are_out():
    hall = league("round_robin")
    step = in_league(next_step(hall.state, None), hall.state)
    assert (step.button, step.otherwise.button) == ("", "Open round 2")
