"""What a subscribed phone is told, and what it is not."""

from dataclasses import replace

from pairing.services.league_rounds import open_round
from pairing.services.repairs.pods import withdraw_round
from pairing.services.repairs.seats import bring_in, record_as_played
from rosters.services.handing_in import hand_in_file
from rosters.services.judging import send_back
from tests.hall.doubles.test_doubles import Doubles
from tests.hall.notifications.phones import deliver, turn_on
from tests.rosters.builders import kill_team_ros
from tests.support.cast import Tournament
from tests.support.teams import TeamTournament
from tournament.access import Actor
from tournament.models import Event, Game
from tournament.services.announcements import announce, take_down


def pairing_of(hall, name):
    game = hall.game_of(name)
    return f"Table {game.table}: you play {game.opponent_of(hall[name])}"


def test_a_published_round_tells_each_player_their_table_once_and_a_draft_tells_nobody(service):
    hall = Tournament(["Ann", "Bo", "Cy"])
    phones = {name: turn_on(hall, name, service) for name in ("Ann", "Bo", "Cy")}
    hall.pair(publish=False)
    announce(hall.event, "Soon.", by=hall.judge)  # which has every phone looked at
    deliver()
    assert [phone.titles() for phone in phones.values()] == [["Announcement"]] * 3

    published = hall.api(hall.organiser).post(hall.api_url(f"rounds/{hall.draft_ids[0]}/publish/"))
    assert published.status_code == 200
    deliver()
    game, bye = sorted(hall.games, key=lambda game: game.b is None)
    assert phones[game.a.name].read() == [
        {
            "title": f"Table 1: you play {game.b}",
            "body": "Round 1\nWinter Open",
            "tag": "table",
            "url": "/e/open/me/",
        }
    ]
    assert phones[game.b.name].titles() == [f"Table 1: you play {game.a}"]
    assert phones[bye.a.name].titles() == ["You have a bye"]

    hall.settle()
    deliver()
    assert service.taken == {}


def test_what_the_page_already_shows_is_not_sent(service):
    hall = Tournament(["Ann", "Bo"])
    hall.pair()
    announce(hall.event, "Lunch.", by=hall.judge)
    phone = turn_on(hall, "Ann", service)
    announce(hall.event, "Tea.", by=hall.judge)
    deliver()
    assert [message["body"] for message in phone.read()] == ["Tea.\nWinter Open"]


def test_what_stopped_being_true_before_it_went_is_not_sent(service):
    hall = Tournament(["Ann", "Bo"])
    phone = turn_on(hall, "Ann", service)
    service.status = 503
    notice = announce(hall.event, "Lunch.", by=hall.judge)
    send_back(hand_in_file(hall["Ann"], kill_team_ros(), "a.ros", by=hall.judge), "No.", by=hall.judge)
    (game,) = hall.pair()
    deliver()
    take_down(notice, by=hall.judge)
    hand_in_file(hall["Ann"], kill_team_ros(), "a.ros", by=hall.judge)
    withdraw_round(hall.event, game.round.pk, by=replace(hall.organiser, reason="Wrong draw"))
    service.status = 201
    deliver(after_waiting=True)
    assert (service.connections > 1, phone.read()) == (True, [])


def test_a_repair_tells_those_whose_game_it_changes(service):
    hall = Tournament(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])
    phones = {entry.name: turn_on(hall, entry, service) for entry in hall.event.entries.all()}
    first, second, third = hall.pair()
    deliver()
    service.taken.clear()
    by = replace(hall.organiser, reason="They sat down wrongly")
    record_as_played(hall.event, first.a, second.a, stage=1, number=1, by=by)
    deliver()
    for player in (*first.players, *second.players):
        assert phones[player.name].titles() == [pairing_of(hall, player.name)]
    assert service.taken == {}

    withdraw_round(hall.event, third.round.pk, by=by)
    deliver()
    assert [phone.titles() for phone in phones.values()] == [["Your pairing has changed"]] * 6


def test_a_bye_that_becomes_a_game_is_told(service):
    hall = Tournament(["Ann", "Bo", "Cy"])
    (bye,) = (game for game in hall.pair() if not game.b)
    phone = turn_on(hall, bye.a, service)
    bring_in(hall.add("Late"), missed="loss", play_now=True, by=replace(hall.organiser, reason="Traffic"))
    deliver()
    assert phone.titles() == ["Table 2: you play Late"]


def test_a_team_hears_of_its_match_and_then_each_player_of_their_board(service):
    hall = TeamTournament(teams=2, size=3, reserves=1)
    player, reserve = turn_on(hall, "A2", service), turn_on(hall, "A4", service)
    hall.pair()
    deliver()
    assert player.titles() == reserve.titles() == ["Your team meets B"]
    hall.set_boards()
    deliver()
    table = Game.objects.get(seats__entry=hall["A2"]).table
    assert (player.titles(), reserve.titles()) == (
        [f"Table {table}: you play B2"],
        ["You sit out this round"],
    )
    hall.settle()
    deliver()
    assert service.taken == {}


def test_both_of_a_pair_hear_of_their_table_and_only_one_of_their_roster(service):
    hall = Doubles()
    ann, bo = turn_on(hall, "Ann", service), turn_on(hall, "Bo", service)
    hall.hand_in("Bo", 1000)
    send_back(hall["Bo"].rosters.get(), "Too many.", by=hall.judge)
    deliver()
    assert (len(ann.read()), len(bo.read())) == (0, 1)
    hall.pair()
    deliver()
    assert ann.titles() == bo.titles() == ["Table 1: you play Cy & Di"]


def test_a_leagues_game_has_no_table(service):
    hall = Tournament(list("AB"), pack="swiss", rules={"league.games": "drawn", "first_stage.rounds": 1})
    phone = turn_on(hall, "A", service)
    hall.pair()
    deliver()
    assert phone.titles() == ["Game 1: you play B"]


def test_a_leagues_round_robin_is_one_message(service):
    rules = {"league.games": "round_robin", "first_stage.rounds": 1}
    hall = Tournament(list("ABCD"), pack="swiss", rules=rules)
    phone = turn_on(hall, "A", service)
    open_round(hall.event, 1, by=hall.organiser)
    deliver()
    assert phone.titles() == ["You have 3 new games"]


def test_a_returned_roster_is_told_to_its_player_in_the_events_own_word(service):
    hall = Tournament(["Ann", "Bo"], rules={"roster.noun": "list"})
    ann, _bo = turn_on(hall, "Ann", service), turn_on(hall, "Bo", service)
    version = hand_in_file(hall["Ann"], kill_team_ros(), "a.ros", by=Actor(entry=hall["Ann"]))
    send_back(version, "Two leaders.", by=hall.judge)
    deliver()
    (message,) = ann.read()
    assert (message["title"], message["url"]) == ("A judge returned your list", "/e/open/me/roster/")
    assert (message["body"], service.taken) == ("Two leaders.\nWinter Open", {})
    assert "A judge returning your list" in ann.browser.get(hall.url("me/notifications/")).text


def test_only_the_chosen_topics_are_sent_and_nothing_to_one_who_has_dropped(service):
    hall = Tournament(["Ann", "Bo", "Cy"])
    ann = turn_on(hall, "Ann", service, topics=["table"])
    bo = turn_on(hall, "Bo", service, topics=["announcement"])
    cy = turn_on(hall, "Cy", service)
    hall.drop(hall["Cy"])
    hall.pair()
    announce(hall.event, "Lunch.", by=hall.judge)
    deliver()
    assert (ann.titles(), bo.titles(), cy.titles()) == (["Table 1: you play Bo"], ["Announcement"], [])


def test_taking_an_announcement_down_does_not_send_an_older_one(service):
    hall = Tournament(["Ann"])
    phone = turn_on(hall, "Ann", service)
    made = [announce(hall.event, f"Number {number}", by=hall.judge) for number in range(4)]
    deliver()
    assert len(phone.read()) == 3
    take_down(made[-1], by=hall.judge)
    deliver()
    assert phone.read() == []


def test_the_longest_message_fits(service):
    hall = Tournament(["Ann"])
    Event.objects.update(name="🎲" * Event._meta.get_field("name").max_length)
    phone = turn_on(hall, "Ann", service)
    announce(hall.event, "🎲" * 280, by=hall.judge)
    deliver()
    assert phone.titles() == ["Announcement"]
