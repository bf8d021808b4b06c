"""The NAF's and T3's files, and the questions that they ask."""

import re
from xml.etree import ElementTree

import pytest

from tests.hall.players.club import next_event, sign_up_form, signed_up
from tests.support.cast import Tournament
from tournament.queries.ranking_sites import NAF, T3, sites_of
from tournament.services.copying import copy_event
from tournament.services.events import finish_event
from tournament.services.questions import change_answers
from tournament.services.ranking_sites import set_ranking_site

pytestmark = pytest.mark.django_db
PAGE = "staff/settings/data/sites/"


def played(site, answers):
    """One round, which whoever comes first in the alphabet wins 2-1."""
    hall = Tournament(pack="blood-bowl")
    set_ranking_site(hall.event, site, is_on=True, by=hall.organiser)
    questions = hall.event.questions.values_list("pk", flat=True)
    for name, own in answers.items():
        change_answers(
            hall.add(name, faction="Orc"), dict(zip(questions, own, strict=False)), by=hall.organiser
        )
    for game in hall.pair():
        sides = [{"touchdowns": 2, "casualties": 3}, {"touchdowns": 1, "casualties": 0}]
        if game.b:
            hall.send(game, *(sides if game.a.name < game.b.name else sides[::-1]))
    desk = hall.browser(hall.organiser)
    assert "once the event has finished" in desk.get(hall.url(PAGE)).text
    finish_event(hall.event, by=hall.organiser)
    return lambda **asked: desk.get(hall.url(PAGE), asked)


def test_the_nafs_file():
    get = played(NAF, {"Ann": ("A<n>&n", "#123"), "Bo": ("bo", "45")})
    root = ElementTree.fromstring(get(site="naf", organiser="olive", team_rating=110).content)
    assert (root.tag, [part.tag for part in root]) == ("nafReport", ["organiser", "coaches", "game"])
    assert sorted([part.text for part in coach] for coach in root.iter("coach")) == [
        ["A<n>&n", "123", "Orc"],
        ["bo", "45", "Orc"],
    ]
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", root.findtext("game/timeStamp"))
    assert min([(part.tag, part.text) for part in one] for one in root.iter("playerRecord")) == [
        ("name", "A<n>&n"), ("number", "123"), ("teamRating", "110"), ("touchDowns", "2"), ("badlyHurt", "3"),
    ]  # fmt: skip


def test_a_coach_without_a_number_is_named_and_their_games_are_left_out():
    get = played(NAF, {"Ann": ("ann", "1"), "Bo": ("bo", "not yet")})
    assert re.search("left out: .?Bo", get().text)
    assert b"<game>" not in get(site="naf", organiser="olive", team_rating=110).content


def test_t3s_file():
    get = played(T3, {"Ann Müller": ("77", "", "", "a||b", "Kraków żŁ"), "Bo": ()})
    first, *lines = get(site="t3", tournament=9).content.decode("iso-8859-1").split("\r\n")
    assert re.fullmatch(r"#GoePP-Exportdatei, v1\.3\.3 Export vom \d\d\.\d\d\.\d{4}\|\|x", first)
    assert lines == [
        "#TID-9||x",
        "77||Ann||Müller||a//b||Orc||Kraków zL||||1||2||2||1||0||0||0||0||0||x",
        "0||||Bo||||Orc||||||2||0||0||-1||0||0||0||0||0||x",
        "",
    ]
    assert ("no T3 number" in get().text, "cannot hold" in get().text) == (True, True)


def test_a_site_is_out_of_sight_until_turned_on_and_its_answers_follow_the_player():
    hall = Tournament(pack="swiss")
    desk = hall.browser(hall.organiser)
    assert PAGE not in desk.get(hall.url("staff/settings/data/")).text
    assert "for the NAF" not in desk.get(hall.url("staff/settings/")).text
    spring = next_event(hall)
    for each in (hall, hall, spring):
        set_ranking_site(each.event, T3, is_on=True, by=each.organiser)
    assert sites_of(copy_event(hall.event, "Copy", by=hall.organiser)) == [T3]
    phone = signed_up(hall, "Ann", **{f"answer-{hall.event.questions.first().pk}": "77"})
    sign_up_form(spring, phone).send(phone)
    assert spring["Ann"].answers.get().text == "77"
    set_ranking_site(hall.event, T3, is_on=False, by=hall.organiser)
    assert (sites_of(hall.event), hall.event.questions.get().answers.get().text) == ([], "77")
