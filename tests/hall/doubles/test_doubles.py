"""A pair's two links, two rosters and one sheet, and its place in the desk's work and the event's data."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from exchange.return_codes import shown_code
from hall.dashboards.control_room.readiness import readiness
from hall.standings.honours import honours
from rosters.queries.queue import Queue
from rulepacks.errors import BadPack
from tests.hall.packs.editing import SetUp
from tests.support.cast import Tournament, names
from tests.support.forms import form_on, forms_in, notices
from tournament.errors import Conflict, Forbidden
from tournament.models import Entry, Event, Player
from tournament.queries.history import history_of, place_of
from tournament.services.entries import EntryDetails, Partner, sign_up
from tournament.services.rules import change_rules

pytestmark = pytest.mark.django_db
SHEET = {"sides": [{"vp": 15}, {"vp": 5}]}


class Doubles(Tournament):
    def __init__(self, pairs=("Ann Bo", "Cy Di"), slug="open"):
        super().__init__(pack="swiss", rules={"teams.doubles": True, "points_limit": 2000}, slug=slug)
        for first, second in map(str.split, pairs):
            details = EntryDetails(first, "Orks", partner=Partner(second, "Necrons", f"{second}@example.org"))
            sign_up(self.event, details, by=self.organiser, checked_in=True, request_id=first * 20)

    def __getitem__(self, name):
        return Entry.with_members.get(event=self.event, name=name)

    def post(self, who, path, **body):
        return self.api(who).post(self.api_url(path), body, content_type="application/json")

    def hand_in(self, name, points, to=None):
        return self.post(
            self[name], f"entries/{self[to or name].pk}/roster/", text=f"Boyz of {name} - {points} pts"
        )

    def page(self, who, path):
        response = self.browser(who).get(self.url(path), follow=True)
        assert response.status_code == 200, path
        return response.text

    def import_sheet(self, sheet):
        file = SimpleUploadedFile("sheet.csv", sheet.encode() if isinstance(sheet, str) else sheet)
        return self.api(self.organiser).post(self.api_url("entries/import/"), {"file": file})

    @property
    def pairs(self):
        return [(pair.name, pair.faction) for pair in self.state.entries.values()]


def test_the_organiser_chooses_doubles_but_not_with_teams_nor_once_anyone_has_signed_up():
    hall = Tournament(pack="swiss")
    form = form_on(browser := hall.browser(hall.organiser), "/new/", "Create the event")
    assert form.typed(name="Pairs", pack="swiss", team_size="2").send(browser).status_code == 302
    assert Event.objects.get(name="Pairs").pack.doubles
    body, api = {"name": "Both", "pack": "swiss", "doubles": True}, hall.api(hall.organiser)
    assert "cannot be for both" in api.post("/api/v1/events/", body | {"team_size": 3}).json()["detail"]
    assert api.post("/api/v1/events/", body).json()["doubles"] is True
    assert "not a doubles event" in str(
        Doubles.post(hall, None, "entries/", name="A", partner={"name": "B"}).json()
    )
    assert SetUp(hall, "").save(**{"teams.doubles": "on"}) == 302
    assert hall.event.pack.doubles
    with pytest.raises(BadPack):
        change_rules(hall.event, {"teams.size": 3}, by=hall.organiser)
    with pytest.raises(Conflict, match="Pairs have signed up"):
        change_rules((other := Doubles(slug="other")).event, {"teams.doubles": False}, by=other.organiser)


def test_a_pair_signs_up_once_and_each_gets_a_key():
    hall, body = Doubles(()), {"name": "Ann", "partner": {"name": "Bo"}, "request_id": "r" * 30}
    made, again = (hall.post(None, "entries/", **body).json() for _ in range(2))
    assert (made, made["name"], made["key"]) == (again, "Ann & Bo", hall["Ann"].key)
    assert [(one["name"], one["key"]) for one in made["members"]] == [(n, hall[n].key) for n in ("Ann", "Bo")]
    assert sorted(names(Player.objects.all())) == ["Ann", "Bo"]
    assert hall.post(None, "entries/", name="Cy").status_code == 400
    assert hall["Ann"].key not in hall.api(hall["Bo"]).get(hall.api_url(f"entries/{made['id']}/")).text
    assert Client().get(f"/p/{hall['Ann & Bo'].key}/").status_code == 404
    assert hall.post(hall.organiser, "entries/", name="Sol", spare=True).json().get("members") is None
    assert hall.api(hall.organiser).delete(hall.api_url(f"entries/{made['id']}/")).status_code == 204
    assert (names(hall.event.people), names(Player.objects.all())) == (["Sol"], ["Sol"])
    assert "(deleted entry)" in hall.page(hall.organiser, "log/")


def test_each_roster_has_half_the_points_and_is_judged_alone():
    hall = Doubles()
    reports = [hall.hand_in(*sent).json() for sent in (("Ann", 900), ("Bo", 1001, "Ann & Bo"), ("Cy", 1000))]
    assert [report["verdict"] == "illegal" for report in reports] == [False, True, False]
    assert hall.hand_in("Ann", 5, to="Bo").status_code == 403
    assert hall.post(hall.judge, f"entries/{hall['Ann & Bo'].pk}/roster/approve/").status_code == 400
    assert hall.post(hall.judge, f"entries/{hall['Ann'].pk}/roster/approve/").status_code == 200
    assert (Queue(hall.event).size, Queue(hall.event).waiting) == (4, 2)
    assert any(item.detail.startswith("1 of 4 approved") for item in readiness(hall.state))
    chased = hall.page(hall.organiser, "staff/players/write/?only=no_roster")
    assert ("Di@example.org" in chased, "Bo@example.org" in chased) == (True, False)
    assert "Not handed in" in hall.page(hall["Cy"], "me/")
    change_rules(hall.event, {"teams.doubles_limit": 1100}, by=hall.organiser)
    assert (
        hall.api(hall["Bo"]).get(hall.api_url(f"entries/{hall['Bo'].pk}/roster/")).json()["verdict"]
        != "illegal"
    )

    both = f"rosters/{hall['Ann & Bo'].pk}/"
    for path in (both, f"rosters/{hall['Bo'].pk}/"):
        assert hall.browser(hall["Di"]).get(hall.url(path)).status_code == 404
    hall.pair()
    assert all(f"Boyz of {name}" in hall.page(hall["Di"], both) for name in ("Ann", "Bo"))


def test_either_partner_sends_and_only_an_opponent_confirms():
    hall = Doubles()
    [game] = hall.pair()
    phone = hall.browser(hall["Bo"])
    refresh = {"X-Live": "1", "If-None-Match": phone.get(hall.url("me/"))["ETag"]}
    assert phone.get(hall.url("me/"), headers=refresh).status_code == 304
    for partner in ("Ann", "Bo"):
        assert hall.post(hall[partner], f"games/{game.id}/sheets/", **SHEET).json()["state"] == "reported"
    assert "Your pair sent" in phone.get(hall.url("me/"), headers=refresh).text
    assert hall.post(hall["Di"], f"games/{game.id}/sheets/", **SHEET).json()["state"] == "confirmed"
    assert hall.event.log.latest("pk").by_entry == hall["Di"]
    assert [(each.name, each.players) for each in honours(hall.state).factions] == [
        ("Orks", 2),
        ("Necrons", 2),
    ]

    hall.hand_in("Bo", 900)
    assert hall.post(hall.organiser, "finish/").status_code == 200
    [appearance] = history_of(hall["Bo"].player, is_own=True)
    assert ([past.opponent.name for past in appearance.games], place_of(appearance.entry)[1]) == (
        ["Cy & Di"],
        2,
    )
    prints = [f"staff/print/{what}/" for what in ("by-table", "standings", "certificates")]
    for path in ("standings/", "podium/", "podium/results.html", "staff/players/", "log/", *prints):
        assert "Ann &amp; Bo" in hall.page(hall.organiser, path), path
    assert '"Ann & Bo","Orks + Necrons"' in hall.page(None, "exports/standings.csv")
    for path in (
        f"staff/rosters/{hall['Bo'].pk}/",
        f"players/{game.a.pk}/",
        "rosters/",
        "rosters/all/",
        "pack/",
    ):
        hall.page(hall.organiser, path)


def test_the_desk_adds_a_pair_and_edits_it_and_each_member():
    hall = Doubles(["Ann Bo"])
    desk = hall.browser(hall.organiser)
    add = form_on(desk, hall.url("staff/players/"), "Add").typed(name="Cy")
    assert "partner's name is needed" in notices(desk, add.send(desk))
    assert add.typed(partner="Di").send(desk).status_code == 302
    for name, typed in (("Bo", {"name": "Bob", "faction": "Tau"}), ("Ann & Bob", {"club": "Leeds"})):
        form = form_on(desk, hall.url(f"staff/players/{hall[name].pk}/"), "Save")
        assert form.typed(**typed).send(desk).status_code == 302
    assert hall.pairs == [("Ann & Bob", "Orks + Tau"), ("Cy & Di", "")]
    assert (hall["Ann & Bob"].club, hall["Bob"].email) == ("Leeds", "Bo@example.org")


def test_replacing_one_link_leaves_the_other_and_stops_it_being_handed_on():
    hall = Doubles()
    ann, bo = hall["Ann"], hall["Bo"]
    assert (bo.key in hall.page(ann, "me/"), ann.key in hall.page(bo, "me/")) == (True, False)
    desk = hall.browser(hall.organiser)
    form_on(desk, hall.url(f"staff/players/{bo.pk}/"), "Lost phone").send(desk)
    assert (Client().get(f"/p/{bo.key}/").status_code, hall["Ann"].key) == (404, ann.key)
    assert hall["Bo"].key not in hall.page(ann, "me/")


def test_staff_who_play_as_the_second_partner_keep_out_of_their_own_game():
    hall = Doubles()
    hall.event.people.filter(name="Bo").update(user=hall.judge.user)
    [game] = hall.pair()
    with pytest.raises(Forbidden):
        hall.send(game, 15, 5, by=hall.judge)
    assert hall.post(hall.judge, f"entries/{hall['Di'].pk}/link/").status_code == 403
    cards = hall.browser(hall.judge).get(hall.url("staff/print/cards/")).context["cards"]
    assert [(person.name, link.endswith(f"/{person.key}/")) for person, link in cards] == [
        ("Ann", True),
        ("Bo", True),
    ]


def test_an_archive_keeps_each_return_code_and_one_partner_is_erased_alone():
    hall = Doubles(["Annabel Bonaventure", "Cy Di"])
    hall.hand_in("Annabel", 900), hall.hand_in("Bonaventure", 900)
    hall.play_rounds(1)
    api = hall.api(hall.organiser)
    file = SimpleUploadedFile("event.zip", api.get(hall.api_url("archive/")).getvalue())
    assert api.post("/api/v1/archives/", {"file": file, "slug": "moved"}).status_code == 201
    back = Client().post("/e/moved/return/", {"code": shown_code(hall["Bonaventure"])}, follow=True)
    assert "You are <bdi>Bonaventure" in back.text

    annabel, erase = hall["Annabel"], f"entries/{hall['Bonaventure'].pk}/erase/"
    assert hall.post(hall.organiser, erase).status_code == 409
    hall.post(annabel, f"entries/{annabel.pair_id}/drop/")
    assert hall.post(hall.organiser, erase).status_code == 200
    assert hall.pairs[0][0] == "Annabel & Erased player"
    assert "bonaventure" not in str(list(Entry.with_members.filter(event=hall.event).values())).lower()
    assert "Boyz of Annabel" in hall.page(annabel, "me/roster/")


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Faction,Partner,Partner's faction\nAnn,Orks,Bo,Tau\nBo,Tau,Ann,Orks",
        "Player 1;Player 2;Faction 1;Faction 2\nAnn;Bo;Orks;Tau",
        "Who is your partner?,Player 2 army,Your name,Army\nBo,Tau,Ann,Orks",
        "Ann & Bo, Orks + Tau",
    ],
)
def test_a_sheet_makes_each_pair_once(sheet):
    hall = Doubles(())
    for _ in range(2):
        assert (sent := hall.import_sheet(sheet)).status_code == 200, sent.text
    assert hall.pairs == [("Ann & Bo", "Orks + Tau")]


def test_the_export_imports_and_a_later_sheet_merges_a_partners_faction():
    hall, other = Doubles(), Doubles((), slug="other")
    assert other.import_sheet(hall.page(hall.organiser, "exports/entries.csv")).status_code == 200
    assert (other.pairs, other["Di"].email) == (hall.pairs, "Di@example.org")
    assert "Row 2: Ed has no partner" in hall.import_sheet("Name,Faction\nEd,Orks").json()["detail"]
    desk, sheet = hall.browser(hall.organiser), "Name,Partner,Partner faction,Paid\nBo,Ann,Tau,yes"
    preview = desk.post(hall.url("staff/players/import/"), {"text": sheet})
    for action in ("merge_all", "import"):
        preview = next(form for form in forms_in(preview) if form.values.get("action") == [action]).send(desk)
    assert (hall.pairs[0][1], hall["Ann & Bo"].has_paid) == ("Tau + Necrons", True)
