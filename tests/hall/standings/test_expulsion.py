"""An expelled player wins nothing, wherever players are listed."""

import re

import pytest
from django.urls import reverse

from hall.standings.honours import honours
from hall.standings.presenters import standings_table
from rulepacks.results_file import read_results
from tests.support.cast import Tournament, names
from tournament.errors import Invalid
from tournament.queries.results_file import results_file
from tournament.services.attendance import drop_entry
from tournament.services.awards import give_award
from tournament.services.conduct import record, take_back
from tournament.services.events import finish_event, reopen_event

pytestmark = pytest.mark.django_db


def expel(hall, name):
    return record(hall[name], "expulsion", "Loaded dice.", by=hall.organiser)


def test_they_are_last_in_every_table_that_holds_them():
    rules = {"first_stage.pod_size": 4, "first_stage.rounds": 1, "final_stage.cut": 4}
    hall = Tournament(8, pack="swiss", rules=rules | {"final_stage.style": "one_group"}).play_rounds(2)
    leader = hall.standings[0].entry
    expel(hall, leader.name)
    tables = [standings_table(hall.state, view) for view in standings_table(hall.state).views]
    holding = [table.lines for table in tables if leader in [line.row.entry for line in table.lines]]
    assert [len(lines) for lines in holding] == [8, 8, 4]
    for lines in holding:
        assert (lines[-1].row.entry, lines[-1].row.rank) == (leader, len(lines))
        assert (lines[0].row.rank, lines[-1].heading) == (1, "Expelled, and so placed last")


def test_the_results_file_and_the_exports_say_so():
    hall = Tournament(4, pack="swiss").play_rounds(2)
    expel(hall, "P01")
    replayed = read_results(results_file(hall.state)).standings(hall.event.pack.ranking)
    assert [(row.rank, row.id, row.decided_by) for row in replayed] == [
        (row.rank, str(row.entry.pk), row.decided_by) for row in hall.standings
    ]
    assert replayed[-1].id == str(hall["P01"].pk)
    last_lines = [
        hall.browser().get(hall.url(f"exports/standings.{kind}")).text.splitlines()[-1]
        for kind in ("txt", "csv")
    ]
    assert last_lines[0] == "4. P01 (Necrons): 6 points, 30 VP, expelled"
    assert ',"Expelled",' in last_lines[1]


def test_their_tag_says_expelled_until_that_is_taken_back():
    hall = Tournament(4, pack="swiss").play_rounds(1)
    expulsion, staff, pk = expel(hall, "P01"), hall.browser(hall.organiser), hall["P01"].pk
    pages = [reverse(name, args=[hall.event.slug]) for name in ("desk", "rosters")]
    pages += [reverse(name, args=[hall.event.slug, pk]) for name in ("entry", "player")]

    def tags():
        return [re.findall(r'py-0">(Expelled|Dropped)<', staff.get(page).text) for page in pages]

    assert tags() == [["Expelled"]] * 4
    take_back(expulsion, by=hall.organiser)
    drop_entry(hall["P01"], by=hall.organiser)
    assert tags() == [["Dropped"]] * 4


def test_they_are_on_no_podium_and_best_in_no_faction():
    hall = Tournament(["Bo", "Cy"], pack="swiss")
    hall.add("Ann", faction="Orks")
    hall.play_rounds(3)
    expel(hall, "Ann")
    won = honours(hall.state)
    assert names(row.entry for row in won.podium) == ["Bo", "Cy"]
    assert {each.name: each.best and each.best.entry.name for each in won.factions} == {
        "Necrons": "Bo",
        "Orks": None,
    }
    finish_event(hall.event, by=hall.organiser)
    assert "Ann<" not in hall.browser().get(hall.url("podium/")).text


def test_their_award_is_withheld_until_the_expulsion_is_taken_back():
    hall = Tournament(4).play_rounds(1)
    give_award(hall["P01"], "Best painted", by=hall.organiser)
    expulsion = expel(hall, "P01")
    with pytest.raises(Invalid, match="P01 was expelled"):
        give_award(hall["P01"], "Most sporting", by=hall.organiser)

    def shown():
        finish_event(hall.event, by=hall.organiser)
        pages = ("podium/", f"players/{hall['P01'].pk}/")
        return ["Best painted" in hall.browser().get(hall.url(page)).text for page in pages]

    assert shown() == [False, False]
    assert "Withheld: expelled" in hall.browser(hall.organiser).get(hall.url("staff/awards/")).text
    reopen_event(hall.event, by=hall.organiser)
    take_back(expulsion, by=hall.organiser)
    assert shown() == [True, True]
