import pytest

from exchange.services.sign_ups import import_sign_ups
from exchange.signups.columns import guess_columns
from exchange.signups.grid import BadSignUps, read_grid
from exchange.signups.reading import read_sign_ups
from tests.support.cast import Tournament
from tournament.access import Actor
from tournament.errors import Forbidden

pytestmark = pytest.mark.django_db


def bring(hall, *rows, by=None):
    grid, pack = read_grid("\n".join(["Name,Faction,Email", *rows]).encode()), hall.event.pack
    reading = read_sign_ups(grid, guess_columns(grid, pack), pack)
    return [line.status for line in import_sign_ups(hall.event, reading, by=by or hall.scorekeeper)]


def test_a_repeated_row_is_one_player_and_namesakes_are_two_however_often_it_is_imported():
    hall = Tournament()
    rows = [
        "Ann,Orks,ann@a.org",
        "ANN,Necrons,Ann@a.org",
        "Ann,Orks,other@a.org",
        "Bo,Orks",
        "bo,ork",
        "Bo,Kroot",
    ]
    assert bring(hall, *rows) == ["repeated", "new", "new", "new", "repeated", "new"]
    assert bring(hall, *rows) == ["repeated", "signed_up", "signed_up", "signed_up", "repeated", "signed_up"]
    assert sorted(map(str, hall.event.entries.all())) == ["ANN", "Ann (2)", "Bo", "Bo (2)"]


def test_someone_who_signed_up_by_phone_with_another_faction_is_not_added_again():
    hall = Tournament(["Ann"])
    assert bring(hall, "Ann,Orks,ann@a.org", "Bo,Orks") == ["signed_up", "new"]
    assert hall["Ann"].faction == "Necrons"


def test_a_namesake_added_above_the_first_does_not_take_their_entry():
    hall = Tournament()
    bring(hall, "Bo,Orks")
    assert bring(hall, "Bo,Kroot", "Bo,Orks") == ["new", "signed_up"]


def test_one_bad_row_imports_nobody():
    hall = Tournament()
    with pytest.raises(BadSignUps, match=r"Row 3, column A.*1 more problem\. Nobody was imported"):
        bring(hall, "Ann,Orks", ",Orks", ",Kroot")
    assert not hall.event.entries.exists()


def test_a_player_cannot_import():
    hall = Tournament(["Ann"])
    with pytest.raises(Forbidden):
        bring(hall, "Bo,Orks", by=Actor(entry=hall["Ann"]))


def test_more_rows_need_no_query_each(django_assert_max_num_queries):
    hall = Tournament()
    with django_assert_max_num_queries(40):
        bring(hall, *(f"Player {n},Orks" for n in range(300)))


def test_a_form_sent_again_wins_and_keeps_what_it_leaves_blank():
    hall = Tournament()
    sheet = b"Name,Army,Club,Email\nAnn,Orks,Leeds,a@a.org\nAnn,Necrons,,a@a.org\nAnn,necron,Leeds,a@a.org"
    grid, pack = read_grid(sheet), hall.event.pack
    reading = read_sign_ups(grid, guess_columns(grid, pack), pack)
    assert [(line.status, line.flag) for line in import_sign_ups(hall.event, reading, by=hall.judge)] == [
        ("repeated", "Replaced by row 3, a later answer."),
        ("new", "Replaces row 2: Necrons instead of Orks."),
        ("repeated", "Repeats row 3."),
    ]
    assert [(entry.faction, entry.club) for entry in hall.event.entries.all()] == [("Necrons", "Leeds")]
