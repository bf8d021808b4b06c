import io
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from exchange.archives.writing import write_archive
from exchange.services.archives import import_archive
from exchange.services.erasing_players import erase_player
from tests.support.cast import Tournament
from tests.support.forms import form_in, form_on
from tournament.models import Entry, Event, EventSummary, OutsideResult, Player, Season
from tournament.queries.faction_statistics import FactionRecord
from tournament.services.events import finish_event, reopen_event
from tournament.services.matching import split_player

pytestmark = pytest.mark.django_db
SAMPLES, API = Path("../shared/samples/seasons"), "/api/v1/seasons/"
SHEET = "event,place,name\nMay,1,Ann\nMay,2,Bo\nMay,2,Cy\nJune,1,Bo\nJune,2,Ann\nJune,3,Cy\n"


def season(hall, **rules):
    api = hall.api(hall.organiser)
    assert api.post(API, {"name": "Year", "slug": "year", **rules}, "application/json").status_code == 201
    return api


def send(api, sheet, **more):
    return api.post(API + "year/results/", {"file": SimpleUploadedFile("r.csv", sheet.encode()), **more})


def add(api, slug="open"):
    return api.post(API + "year/events/", {"event": slug}, "application/json").status_code


def table(api):
    rows = api.get(API + "year/standings/").json()["results"]
    return [(row["rank"], row["name"], row["points"], row["all_points"]) for row in rows]


@pytest.mark.skipif(not SAMPLES.exists(), reason="needs the shared samples")
@pytest.mark.parametrize("year", [2018, 2019])
def test_a_real_season_gives_its_published_points(year):
    facts = json.loads((SAMPLES / f"{year}.json").read_text())
    api = season(Tournament(), points_by_place=facts["points_by_place"], best=facts["best"])
    send(api, (SAMPLES / f"{year}.csv").read_text())
    assert {name: {"points": p, "all_points": a} for _, name, p, a in table(api)} == facts["published"]


def test_the_best_results_count_and_a_second_import_doubles_nothing():
    api = season(Tournament(), points_by_place=[10, 6], best=1)
    send(api, SHEET)
    send(api, "Results\n\nPlayer;Rank;Tournament\r\nANN;1st;may\r\nBo;=2;May\r\nCy;2.0;May\r\n")
    assert table(api) == [(1, "Ann", 10, 16), (1, "Bo", 10, 16), (3, "Cy", 6, 6)]
    assert api.get("/seasons/year/").text.count("Not counted") == 3


@pytest.mark.parametrize("row", ["July,first,Di", "July,0,Di", "July,1,", "June,4,cy", "July,1,Lee, Di"])
def test_one_wrong_row_imports_nothing(row):
    answer = send(season(Tournament()), SHEET + row)
    assert (answer.status_code, "8" in answer.json()["detail"], Player.objects.count()) == (400, True, 0)


def test_a_reopened_and_corrected_event_flows_through_and_only_the_owner_adds_it():
    hall, other = Tournament(["Ann", "Bo"], pack="swiss").play_rounds(1), Tournament(slug="other")
    Entry.objects.filter(name="Bo").update(faction="Orks")
    api = season(hall)
    assert [add(other.api(other.organiser), "other"), add(api, "other"), add(api), add(api)] == [
        403,
        403,
        201,
        200,
    ]
    api.post(hall.api_url("finish/"), {"force": True}, "application/json")
    assert table(api) == [(1, "Ann", 2, 2), (2, "Bo", 1, 1)]
    factions = api.get("/seasons/year/factions/").text
    assert "Wins <b>100%</b>" in factions
    assert "W-L-D 1-0-0 · range 21–100%" in factions
    api.post(hall.api_url("reopen/"))
    assert table(api) == []
    game = hall.games[0]
    scores = (5, 15) if game.a.name == "Ann" else (15, 5)
    body = {"sides": [{"vp": vp} for vp in scores], "force": True, "reason": "Swapped"}
    assert api.post(hall.api_url(f"games/{game.id}/sheets/"), body, "application/json").status_code < 300
    api.post(hall.api_url("finish/"), {"force": True}, "application/json")
    send(api, SHEET, match=True)
    assert table(api) == [(1, "Bo", 7, 7), (2, "Ann", 6, 6), (3, "Cy", 3, 3)]
    erase_player(hall["Bo"].player_id, owner=hall.organiser.user)
    assert table(api)[:2] == [(1, "Ann", 6, 6), (2, "Cy", 3, 3)]
    assert "Bo" not in [row[1] for row in table(api)]


def test_a_name_alone_does_not_match_a_player():
    hall = Tournament(["Ann"])
    send(season(hall), SHEET)
    assert not OutsideResult.objects.filter(player=hall["Ann"].player).exists()


@pytest.mark.parametrize(
    ("rows", "matched"),
    [(["lee zoe"], ["lee zoe"]), (["Zoe Lee", "Zoë Lee"], ["Zoë Lee"]), (["Zoe Lee", "Lee Zoe"], [])],
)
def test_a_confirmed_match_ignores_accents_unless_they_tell_two_names_apart(rows, matched):
    hall = Tournament(["Zoë Lee"])
    sheet = "Event,Place,Name\n" + "".join(f"May,1,{name}\n" for name in rows)
    assert send(season(hall), sheet, match=True).status_code < 300
    assert [one.name for one in OutsideResult.objects.filter(player=hall["Zoë Lee"].player)] == matched


def test_a_season_gets_a_free_address_from_its_name_and_a_chosen_one_must_be_free():
    hall = Tournament(["Ann"])
    browser = hall.browser(hall.organiser)
    made = [
        browser.post("/new-season/", {"name": name, "points_by_place": "10"}).url
        for name in ("Year", "year!", "冬", "夏")
    ]
    assert made == [f"/seasons/{slug}/manage/" for slug in ("year", "year-2", "season", "season-2")]
    taken = browser.post("/new-season/", {"name": "Next", "slug": "year", "points_by_place": "10"})
    assert "Another season has the address" in taken.text
    browser.post("/new-season/", {"name": "Year", "points_by_place": "10"})
    assert re.findall(r">/seasons/([\w-]+)/<", browser.get("/seasons/").text) == ["year-3", "year"]


def test_a_new_season_that_is_sent_twice_is_made_once():
    hall = Tournament(["Ann"])
    browser = hall.browser(hall.organiser)
    form = form_on(browser, "/new-season/", "Create the season").typed(name="Year")
    assert [form.send(browser).url for _ in range(2)] == ["/seasons/year/manage/"] * 2
    assert Season.objects.count() == 1


def test_the_owner_previews_a_sheet_and_imports_it():
    hall = Tournament(["Ann"])
    browser = hall.browser(hall.organiser)
    browser.post("/new-season/", {"name": "Year", "points_by_place": "10, 7.5"})
    preview = browser.post("/seasons/year/import/", {"text": SHEET})
    assert ("same name: Ann" in preview.text, OutsideResult.objects.count()) == (True, 0)
    form_in(preview, "Import").send(browser)
    browser.post("/seasons/year/manage/", {"remove_outside": "June"})
    browser.post("/seasons/year/manage/", {"add": "open"})
    assert "3 results from a sheet" in browser.get("/seasons/year/manage/").text
    assert table(browser) == [(1, "Ann", 10, 10), (2, "Bo", 7.5, 7.5), (2, "Cy", 7.5, 7.5)]


@pytest.mark.parametrize(
    ("sheet", "problem", "chosen"),
    [
        ("Rank,Player\n1,Ann Lee\n2,Bo", "Give the event", {"event_name": "May"}),
        ("Ann Lee,1,May\nBo,2,May", "Choose the columns", {"name": 0, "place": 1, "event": 2}),
        ("Event,Rank,Place,Name\nMay,9,1,Ann Lee\nMay,8,2,Bo", "Columns B and C", {"place": 2}),
        ("Event,Fin,Vorname,Name\nMay,1,Ann,Lee\nMay,2,Bo,", "Choose the columns", {"place": 1}),
    ],
)
def test_the_owner_chooses_the_columns_that_could_not_be_guessed(sheet, problem, chosen):
    hall = Tournament()
    api, desk = season(hall), hall.browser(hall.organiser)
    preview = desk.post("/seasons/year/import/", {"text": sheet})
    assert problem in preview.context["problem"]
    form_in(form_in(preview, "Preview").typed(**chosen).send(desk), "Import").send(desk)
    assert table(api) == [(1, "Ann Lee", 2, 2), (2, "Bo", 1, 1)]
    assert set(OutsideResult.objects.values_list("event_name", flat=True)) == {"May"}


def test_an_imported_result_is_split_off_and_stays_so_when_its_sheet_comes_again():
    hall = Tournament(["Ann"])
    api, desk, ann = season(hall), hall.browser(hall.organiser), hall["Ann"].player_id
    send(api, SHEET, match=True)
    june = OutsideResult.objects.get(player=ann, event_name="June")
    other = split_player(ann, [str(june.pk)], owner=hall.organiser.user)
    form_on(desk, f"/players/{other.pk}/manage/", "Save").typed(name="Ann Other").send(desk)
    send(api, SHEET, match=True)
    assert table(api) == [(1, "Bo", 5, 5), (2, "Ann", 3, 3), (2, "Cy", 3, 3), (4, "Ann Other", 2, 2)]

    again, later = (
        desk.post("/seasons/year/import/", {"text": sheet}).text
        for sheet in (SHEET, SHEET.replace("June", "July"))
    )
    assert ("are called" in again, "are called: Ann." in later) == (False, True)


def test_the_preview_warns_of_a_name_that_two_players_have_before_any_sheet_had_it():
    hall = Tournament(["Ann", "Bo", "Di"])
    season(hall)
    Player.objects.filter(pk=hall["Di"].player_id).update(name="Ann")
    preview = hall.browser(hall.organiser).post("/seasons/year/import/", {"text": SHEET}).text
    assert "are called: Ann." in preview
    assert "of the same name: Bo" in preview


def test_a_history_lists_imported_results_for_the_owner_and_not_for_the_public():
    hall = Tournament()
    send(season(hall), SHEET)
    Player.objects.filter(name="Cy").update(is_public=True)
    address = f"/players/{Player.objects.get(name='Cy').pk}/"
    own, public = hall.browser(hall.organiser).get(address).text, Client().get(address).text
    assert ("June" in own, "Place 3 of 3" in own, "none yet" in own) == (True, True, False)
    assert ("Cy" in public, "June" in public) == (True, False)


def test_a_row_has_the_players_name_and_not_an_entrys():
    hall = Tournament(["Ann", "Bo"], pack="swiss").play_rounds(1)
    finish_event(hall.event, by=hall.organiser)
    add(api := season(hall))
    Player.objects.filter(name="Ann").update(name="Ann Lee")
    assert [row[1] for row in table(api)] == ["Ann Lee", "Bo"]


def test_200_events_and_5000_players_take_as_many_queries_as_5():
    hall = Tournament()
    api, counts = season(hall), []
    for numbers in (range(5), range(5, 200)):
        for n in numbers:
            event = Event.objects.create(
                slug=f"e{n}", state="finished", pack_json=hall.event.pack_json, owner=hall.organiser.user
            )
            entries = Entry.objects.bulk_create(Entry(event=event, name=k, folded_name=k) for k in range(25))
            places = [[str(entry.pk), place, 25] for place, entry in enumerate(entries, 1)]
            EventSummary.objects.create(event=event, version=0, places=places, games=[])
            Season.objects.get().events.create(event=event)
        with CaptureQueriesContext(connection) as queries:
            page = api.get("/seasons/year/").context["page"]
        counts.append(len(queries))
    assert (page.paginator.count, counts[1]) == (5000, counts[0])


def test_a_win_rate_has_wilsons_interval():
    assert FactionRecord("Orks", Counter({1: 8, 0: 2})).interval == pytest.approx((0.490, 0.943), abs=1e-3)


def test_the_first_reader_after_any_change_pays_no_more_than_the_next():
    hall = Tournament(4, pack="swiss").play_rounds(1)
    api, owner, queries = season(hall), hall.organiser.user, set()

    def finish_again():
        reopen_event(hall.event, by=hall.organiser)
        finish_event(hall.event, by=hall.organiser)

    def carry_back():
        write_archive(hall.event, file := io.BytesIO(), by=hall.organiser)
        import_archive(io.BytesIO(file.getvalue()), user=owner)

    finish_event(hall.event, by=hall.organiser)
    changes = [lambda: add(api), lambda: None, finish_again, carry_back]
    for change in [*changes, lambda: erase_player(Player.objects.first().pk, owner=owner)]:
        change()
        with CaptureQueriesContext(connection) as captured:
            assert len(table(api)) == 4
        queries.add(len(captured))
    assert len(queries) == 1
