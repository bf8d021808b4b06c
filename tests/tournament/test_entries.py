from dataclasses import replace

import pytest

from tests.support.cast import Tournament, names
from tournament.access import Actor
from tournament.errors import Conflict, Forbidden, Invalid
from tournament.services import attendance, entries, private_links
from tournament.services.entries import EntryDetails, sign_up
from tournament.services.events import EventDetails, change_details

pytestmark = pytest.mark.django_db


def set_up(hall, **details):
    change_details(hall.event, replace(EventDetails(hall.event.name), **details), by=hall.organiser)
    return hall


def test_a_form_sent_twice_is_one_entry_and_two_people_with_one_name_are_two():
    hall = Tournament()
    first, again, other = (
        sign_up(hall.event, EntryDetails(name), by=Actor(), request_id=request_id * 22)
        for name, request_id in (("Sam Lee", "a"), ("Sam Lee", "a"), (" sam  LEE", "b"))
    )
    assert (again, again.key) == (first, first.key)
    assert (str(first), str(other)) == ("Sam Lee", "sam LEE (2)")
    assert other.key != first.key


@pytest.mark.parametrize(
    ("name", "more", "refusal"),
    [
        ("\u200b ", {}, Invalid),
        ("Ann", {"request_id": "1"}, Invalid),
        ("Ann", {"checked_in": True}, Forbidden),
        ("Ann", {"spare": True}, Forbidden),
    ],
)
def test_a_bad_sign_up_adds_nobody(name, more, refusal):
    hall = Tournament()
    with pytest.raises(refusal):
        sign_up(hall.event, EntryDetails(name), by=Actor(), **more)
    assert not hall.event.entries.exists()


def test_a_faction_takes_the_packs_spelling_and_any_other_is_kept():
    hall = Tournament()
    assert [hall.add(name, faction=name).faction for name in ("death guard", "Squats")] == [
        "Death Guard",
        "Squats",
    ]


def test_after_round_one_only_the_desk_adds_players_and_they_join_the_odd_pod():
    hall = Tournament(17)
    hall.pair()
    with pytest.raises(Conflict, match="Ask at the desk"):
        sign_up(hall.event, EntryDetails("Late"), by=Actor())
    hall.add("Late")
    assert [len(pod.members) for pod in hall.state.pods] == [8, 10]


def test_whoever_drops_keeps_their_results_and_their_part_in_tie_breaks():
    hall = Tournament(8).play_rounds(2)
    before = [(row.entry, row.metrics) for row in hall.standings]
    with pytest.raises(Forbidden):
        attendance.drop_entry(hall["P01"], by=Actor(entry=hall["P02"]))
    attendance.drop_entry(hall["P01"], by=Actor(entry=hall["P01"]))
    assert [(row.entry, row.metrics) for row in hall.standings] == before
    assert all("P01" not in names(game.players) for game in hall.pair())


def test_a_full_event_has_a_waiting_list_that_moves_up_in_order():
    hall = set_up(Tournament(), capacity=2)
    for name in ("Ann", "Bo", "Zed", "Cy", "Di"):
        hall.add(name)
    assert hall.add("Gus", spare=True).is_present
    with pytest.raises(Conflict, match="on the waiting list"):
        attendance.check_in(hall["Zed"], by=hall.organiser)
    hall.drop(hall["Ann"])
    assert names(hall.state.players) == ["Bo", "Zed"]
    assert names(set_up(hall, capacity=3).state.players) == ["Bo", "Zed", "Cy"]
    assert "You are 1st on the waiting list" in hall.browser(hall["Di"]).get(hall.url("me/")).text


def test_players_check_themselves_in_only_when_the_organiser_lets_them():
    hall = Tournament()
    ann, bo = (hall.add(name, checked_in=False) for name in ("Ann", "Bo"))
    with pytest.raises(Forbidden):
        attendance.check_in(ann, by=Actor(entry=ann))
    set_up(hall, self_check_in=True)
    with pytest.raises(Forbidden):
        attendance.check_in(bo, by=Actor(entry=ann))
    hall.browser(ann).post(hall.url("me/check-in/"))
    assert hall["Ann"].checked_in


def test_a_replaced_link_stops_working_on_the_phone_that_holds_it():
    hall = Tournament(["Ann"])
    old, phone = hall["Ann"].key, hall.browser(hall["Ann"])
    private_links.replace_link(hall["Ann"], by=hall.scorekeeper)
    assert (phone.get(hall.url("me/")).status_code, phone.get(f"/p/{old}/").status_code) == (403, 404)
    assert hall.browser(hall["Ann"]).get(hall.url("me/")).status_code == 200


def test_the_log_has_before_and_after_but_no_name():
    hall = Tournament(["Ann"])
    entries.edit_entry(hall["Ann"], EntryDetails("Anne", "Orks"), fixed_table=None, user=None, by=hall.judge)
    assert [line.details for line in hall.logged("entry.edited") + hall.logged("entry.changed")] == [
        {"key": "name"},
        {"key": "faction", "before": "Necrons", "after": "Orks"},
    ]
