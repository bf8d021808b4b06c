"""Every route and method, as every kind of person. A route that is missing from the table fails."""

import re
from html import escape

import pytest
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat
from django.urls import URLResolver, get_resolver

from pairing.models import Job
from rosters.services.handing_in import hand_in_file
from tableside.models import Call
from tests.rosters.builders import kill_team_ros
from tests.rosters.catalogues import give_catalogue
from tests.support.cast import Tournament
from tournament.models import Event, User
from tournament.services.announcements import announce
from tournament.services.conduct import record
from tournament.services.soft_rankings import add_the_usual
from tournament.services.staff import invite

ORGANISER = {"organiser"}
JUDGES = ORGANISER | {"judge"}
STAFF = JUDGES | {"scorekeeper"}
PLAYERS = {"player", "opponent"}
ACCOUNTS = STAFF | {"outsider"}  # the outsider organises another event
ANYONE = ACCOUNTS | PLAYERS | {"stranger"}
OWNER = STAFF | {"player"}

E, API = "e/<slug>/", "api/v1/events/<slug>/"
ENTRY = API + "entries/<entry_id>/"


def routes(prefix, names, who):
    return {prefix + name.strip("."): who for name in names.split()}


# Who is let in: by any method, or (to read, to write).
TABLE = {
    **routes(
        "", ". healthz ping sign-in/ sign-out/ password/ password/<uidb64>/<token>/ demo/<signed>/", ANYONE
    ),
    **routes("", "new-account/ invitation/<key>/ p/<key>/ api/v1/ api/v1/schema/ api/v1/packs/", ANYONE),
    **routes("", "me/ me/<key>/ players/<player_id>/ players/<player_id>/details/", ANYONE),
    **routes("laptop/", ". open/<key>/ first-account/ password/ phones/ phones/<token>/", set()),
    **routes("laptop/", "backups/ restore/ stop/ run/", set()),  # hosted, as here; see tests/hall/laptop
    "reach/<token>/": ANYONE,
    **routes("", "players/ players/<player_id>/manage/", ACCOUNTS),
    E + "staff/settings/data/sites/": ORGANISER,
    **routes("", "new/ import/ packs/ tokens/", ACCOUNTS),
    **routes(E, ". about/ pairings/ pairings/<round_id>/draw.json standings/ standings/results.json", ANYONE),
    **routes(E, "files/<file_id>/ calendar.ics pack/ staff/print/pack/", ANYONE),
    E + "staff/settings/page/": ORGANISER,
    **routes(E, "podium/picture/ podium/results.html", ANYONE),
    **routes(E + "staff/ceremony/", ". begin/ turn/ end/", ORGANISER),
    API + "honours/": ANYONE,
    API + "stream/": ANYONE,
    E + "stream/<watching>/": ANYONE,
    E + "address/<entry_id>/<token>/": ANYONE,
    **routes(E, "missions/ missions/maps/<map_id>/", ANYONE),
    **routes(E, "rosters/ rosters/all/ rosters/<entry_id>/ rosters/<entry_id>/<number>/file/ log/", ANYONE),
    **routes(
        E, "players/<entry_id>/ podium/ projector/ report/ return/ exports/ exports/<name> pack.toml", ANYONE
    ),
    **routes(E + "me/", ". link/ details/ drop/ forget/ change/ check-in/ roster/ roster/edit/", PLAYERS),
    **routes(E + "me/", "matches/<match_id>/ matches/<match_id>/boards/ games/<game_id>/for-team/", PLAYERS),
    E + "matches/<match_id>/": ANYONE,
    E + "staff/matches/<match_id>/": STAFF,
    **routes(E + "me/games/<game_id>/", ". confirm/ muster/ score/ roll/ call/", PLAYERS),
    **routes(
        E + "staff/", ". clock/ confirm-all/ poster/ draft/ announcements/ print/<what>/ slips/ calls/", STAFF
    ),
    **routes(E + "staff/games/<game_id>/", ". accept/ time/", STAFF),
    **routes(E + "staff/players/", ". check-in/ write/ mail/ import/ <entry_id>/ <entry_id>/change/", STAFF),
    **routes(E + "staff/rosters/", ". <entry_id>/ <entry_id>/edit/", STAFF),
    **routes(
        E + "staff/",
        "rosters/approve/ rosters/<entry_id>/<number>/bar/ repairs/ calls/<call_id>/",
        JUDGES,
    ),
    E + "staff/rosters/<entry_id>/<number>/answer/": JUDGES,
    **routes(E + "staff/", "games/<game_id>/forfeit/ games/<game_id>/muster/", JUDGES),
    **routes(E + "staff/", "players/<entry_id>/conduct/ conduct/<sanction_id>/take-back/", JUDGES),
    **routes(
        E + "staff/",
        "finish/ reopen/ mission/ pair/ draft/publish/ draft/change/ awards/ roll-call/",
        ORGANISER,
    ),
    **routes(
        E + "staff/",
        "repairs/withdraw/ repairs/cut/ players/<entry_id>/make-up/ players/<entry_id>/erase/",
        ORGANISER,
    ),
    **routes(E + "staff/settings/", ". rounds/ scoring/ missions/ catalogues/ staff/", ORGANISER),
    **routes(E + "staff/settings/", "copy/ keep/ data/ data/archive/", ORGANISER),
    **routes(E + "staff/settings/data/", "erase/ erase/finish/", ORGANISER),
    **routes(E + "staff/settings/rules/", ". file/ try/ <part>/", ORGANISER),
    **routes(E + "me/", "marks/ notifications/", PLAYERS),
    **routes(E, "app/ app.webmanifest service-worker.js", ANYONE),
    **routes(E + "me/league/", "log/<entry_id>/ games/<game_id>/call-off/", PLAYERS),
    **routes(E + "staff/league/", "open/ settle/", ORGANISER),
    API + "league/": ANYONE,
    **routes(API + "league/", "dates/ open/ settle/", ORGANISER),
    **routes(API + "league/games/", ". <game_id>/call-off/", PLAYERS),
    **routes(E, "rankings/ staff/soft/ staff/soft/judging/ staff/soft/paper/", STAFF),
    **routes(
        E + "staff/settings/soft/",
        ". criteria/ criteria/<criterion_id>/ rankings/ rankings/<ranking_id>/",
        ORGANISER,
    ),
    **routes(API, "criteria/ rankings/", (ANYONE, ORGANISER)),
    API + "rankings/<ranking_id>/": STAFF,
    ENTRY + "scores/": STAFF | PLAYERS,
    "api/v1/events/": (ANYONE, {"organiser", "outsider"}),
    **routes("seasons/", ". <season>/ <season>/factions/", ANYONE),
    **routes("seasons/<season>/", "manage/ import/", ORGANISER),
    **routes("", "new-season/ api/v1/seasons/", {"organiser", "outsider"}),
    **routes("api/v1/seasons/<slug>/", "events/ results/", ORGANISER),
    "api/v1/seasons/<slug>/standings/": ANYONE,
    "api/v1/archives/": {"organiser", "outsider"},
    "api/v1/jobs/<job_id>/": STAFF,
    API: (ANYONE, ORGANISER),
    **routes(
        API,
        "standings/ team-standings/ results/ exports/<name> rounds/ rounds/<round_id>/draw/ games/<game_id>/",
        ANYONE,
    ),
    **routes(API, "entries/ announcements/ announcements/<announcement_id>/", (ANYONE, STAFF)),
    **routes(API, "entries/import/ rounds/<round_id>/clock/ games/confirm/", STAFF),
    **routes(
        API,
        "finish/ reopen/ archive/ pairings/ rounds/<round_id>/publish/ rounds/<round_id>/discard/",
        ORGANISER,
    ),
    **routes(API + "catalogues/", ". <catalogue_id>/ <catalogue_id>/pin/", ORGANISER),
    ENTRY + "roster/answer/": JUDGES,
    API + "questions/": (ANYONE, ORGANISER),
    API + "pack/": (ANYONE, ORGANISER),
    API + "schedule/": (ANYONE, ORGANISER),
    API + "games/<game_id>/sheets/": STAFF | PLAYERS,
    **routes(E, "teams/ teams/<team_id>/ join/<key>/", ANYONE),
    E + "me/team/": PLAYERS,
    **routes(E + "staff/teams/", ". <team_id>/", STAFF),
    API + "teams/": (ANYONE, STAFF),
    **routes(API + "teams/<team_id>/", ". link/ check-in/ drop/", ANYONE),  # as there is no such team here
    API + "teams/<team_id>/reinstate/": STAFF,
    API + "matches/<match_id>/": ANYONE,
    API + "matches/<match_id>/picks/": PLAYERS,
    API + "matches/<match_id>/boards/": STAFF | PLAYERS,
    API + "games/<game_id>/clear/": STAFF,
    API + "games/<game_id>/forfeit/": JUDGES,
    ENTRY: (OWNER, STAFF),
    **routes(ENTRY, "check-in/ drop/ answers/", OWNER),
    ENTRY + "roster/": (ANYONE, OWNER),
    ENTRY + "erase/": ORGANISER,
    **routes(ENTRY, "reinstate/ link/", STAFF),
    **routes(ENTRY, "conduct/ conduct/<sanction_id>/take-back/ roster/approve/ roster/return/", JUDGES),
}
READING = ("get", "head")
# The scene has no demo, open accounts or sheet, and its key is an invitation's.
NOT_THERE = {"demo/<signed>/", "new-account/", "p/<key>/", E + "address/<entry_id>/<token>/"}
NOT_THERE |= {E + "me/games/<game_id>/confirm/", E + "staff/games/<game_id>/accept/"}
NOT_THERE |= {"reach/<token>/"}
NOT_THERE |= {E + "app.webmanifest", E + "service-worker.js"}  # without HTTPS
NOT_THERE |= {E + "staff/soft/paper/"}  # its form names a player, and the walk sends an empty one
NOT_THERE |= {route for route in TABLE if route.startswith(("me/<", "players/<"))}  # see tests/hall/players
NOT_THERE |= {route for route in TABLE if "<match_id>" in route}  # see test_team_access.py
NOT_THERE |= {route for route in TABLE if re.search("/teams?/|/join/", route)}  # likewise


def every_route(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        yield from every_route(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def test_the_table_has_every_route_and_no_other():
    assert set(every_route()) == set(TABLE)


@pytest.fixture
def scene():
    """Round 1 is being played, and there is one of everything that an address can name."""
    hall, other = Tournament(4, rules={"table.muster_by_phone": True}), Tournament(slug="other")
    game = hall.pair()[0]
    Event.objects.update(self_check_in=True, starts_at=hall.event.created_at)
    hand_in_file(game.a, kill_team_ros(), "team.ros", by=hall.judge)
    add_the_usual(hall.event, by=hall.organiser)
    parts = {
        "slug": "open", "entry_id": game.a.pk, "game_id": game.id, "round_id": game.round.pk, "number": 1,
        "job_id": Job.objects.get().pk, "key": invite(hall.event, "judge", by=hall.organiser).key,
        "sanction_id": record(game.a, "note", "Noted.", by=hall.judge).pk,
        "announcement_id": announce(hall.event, "Lunch.", by=hall.judge).pk,
        "call_id": Call.objects.create(game_id=game.id, source="player", entry=game.a).pk,
        "name": "standings.csv", "what": "slips", "part": "sheet", "uidb64": "x", "token": "x",
        "signed": "x", "watching": "event", "match_id": game.id, "team_id": game.id,
        "catalogue_id": give_catalogue(hall).pk,
        "file_id": hall.event.page_files.create(kind="attachment", name="Map.pdf", content=b"map").pk,
        "criterion_id": hall.event.criteria.first().pk, "ranking_id": hall.event.rankings.first().pk,
        "player_id": game.a.player_id,
        "season": hall.organiser.user.seasons.create(slug="open", name="Year").slug,
        "map_id": hall.event.maps.create(mission="Ambush", content=b"map").pk,
    }  # fmt: skip
    people = {"organiser": hall.organiser, "judge": hall.judge, "scorekeeper": hall.scorekeeper}
    people |= {"outsider": other.organiser, "player": game.a, "opponent": game.b, "stranger": None}
    body = {"name": "New", "pack": "swiss", "text": "Words", "note": "Why", "kind": "note", "reason": "Why"}
    body |= {"sides": [{"vp": 9}, {}], "entries": [str(game.a.pk)], "action": "start", "checked_in": True}
    return hall, parts, people, body


@pytest.mark.django_db
@pytest.mark.parametrize("person", sorted(ANYONE))
@pytest.mark.slow
def test_each_person_is_let_in_where_the_table_says_and_changes_nothing_elsewhere(scene, person):
    hall, parts, people, body = scene
    faults = []
    for route, method, answer, has_changed in walk(hall, people[person], TABLE, parts, body):
        who, status = TABLE[route], answer.status_code
        is_refused = status in (401, 403) or "/sign-in/?next" in answer.get("Location", "")
        is_let_in = person in (who[method not in READING] if isinstance(who, tuple) else who)
        if (
            (status not in (405, 415) and is_refused == is_let_in)
            or (status == 404 and route not in NOT_THERE)
            or (has_changed and (method in READING or not is_let_in))
        ):
            faults.append(f"{method} {route}: {status}")
    assert not faults, "; ".join(faults)


@pytest.mark.django_db
@pytest.mark.parametrize("person", ["organiser", "player"])
def test_an_id_from_another_event_finds_nothing_in_ones_own(scene, person, settings):
    settings.OPEN_ACCOUNTS = True  # or organisers share their catalogues
    hall, parts, _, body = scene
    other = Tournament(["Ann", "Bo"], slug="own", rules={"table.muster_by_phone": True})
    other.pair()
    who = other.organiser if person == "organiser" else other["Ann"]
    by_id = [route for route in TABLE if "<slug>" in route and "_id>" in route]
    faults = [
        f"{method} {route}: {answer.status_code}"
        for route, method, answer, has_changed in walk(hall, who, by_id, parts | {"slug": "own"}, body)
        if has_changed or answer.status_code // 100 == 2 or re.search(rb"\bP0\d\b", answer.content)
    ]
    assert (len(by_id) > 40, faults) == (True, [])


@pytest.mark.django_db
@pytest.mark.parametrize("person", ["organiser", "player"])
@pytest.mark.slow
def test_no_page_takes_a_name_for_markup(scene, person):
    hall, parts, people, body = scene
    typed = "<img src=x>"
    hall.event.entries.update(name=Concat("name", Value(typed)), faction=typed, club=typed)
    Event.objects.update(name=typed)
    User.objects.update(name=typed)
    pages = {
        route: answer.text
        for route, method, answer, _ in walk(hall, people[person], TABLE, parts, body)
        if method == "get" and "html" in answer.get("Content-Type", "")
    }
    assert [route for route, page in pages.items() if typed in page] == []
    assert sum(escape(typed) in page for page in pages.values()) > 40


def walk(hall, person, routes, parts, body):
    """Each answer, and whether the hall's event changed. Every change is then undone."""
    api, browser, version = hall.api(person), hall.browser(person), Event.objects.get(slug="open").version
    for route in sorted(routes, key=lambda route: route == "sign-out/"):
        path = "/" + re.sub(r"<(\w+)>", lambda name: str(parts[name[1]]), route)
        is_api = route.startswith("api/")
        for method in (*READING, "put", "patch", "delete", "post"):
            has_body = is_api and method not in READING
            sent = {"data": body, "content_type": "application/json"} if has_body else {}
            with transaction.atomic():
                answer = getattr(api if is_api else browser, method)(path, **sent)
                has_changed = Event.objects.get(slug="open").version != version
                transaction.set_rollback(True)
            yield route, method, answer, has_changed
