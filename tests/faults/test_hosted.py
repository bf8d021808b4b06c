"""One installation of two web processes, two workers and a sweeper. Each test mends what it breaks."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from uuid import uuid4

import psycopg
import pytest
from celery import Celery

from tests.faults.hall import Hall
from tests.rosters.catalogues import OLD_POINTS, points_zip
from tests.support.processes import Installation, pull_the_plug, wait_until
from tests.support.remote import RemoteEvent
from tests.support.services import Postgres, Redis

pytestmark = [pytest.mark.service, pytest.mark.xdist_group("hosted")]  # or each worker builds the site

# A job reports its progress once it has read the players, and holds no lock of its own then.
PAUSE_AFTER_READING_THE_PLAYERS = """
CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
CREATE TRIGGER pause BEFORE UPDATE OF pods_due ON pairing_job FOR EACH ROW EXECUTE FUNCTION pause();
"""


class Site:
    def __init__(self, installation, postgres, redis):
        self.installation, self.postgres, self.redis = installation, postgres, redis
        self.token, self.workers = installation.organiser_token(), []
        self.start_workers()
        installation.start("sweeper")
        self.serve()

    def serve(self):
        self.server = self.installation.serve("serve", "--processes", "2")

    def start_workers(self):
        while len(self.workers) < 2:
            self.workers.append(self.installation.start("worker", "--concurrency", "1"))

    def kill_workers(self):
        while self.workers:
            pull_the_plug(self.workers.pop())

    def hall(self, players):
        return Hall(self.installation, self.token, players, slug=f"e{uuid4().hex}")

    def sql(self, query, *values):
        with psycopg.connect(self.postgres.url) as database:
            cursor = database.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def draw_held_up(self, hall):
        """The block runs while a worker, half way through saving a round, waits for this table."""
        with closing(psycopg.connect(self.postgres.url)) as holder:
            holder.execute("LOCK TABLE pairing_draw IN EXCLUSIVE MODE")
            job = hall.ask_for_a_draw()
            waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'pairing_draw'::regclass"
            wait_until(lambda: self.sql(waiting), "the worker to reach the lock")
            yield job


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        folder = tmp_path_factory.mktemp("hosted")
        with closing(Installation(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url)) as installation:
            yield Site(installation, postgres, redis)


def at_once(*acts):
    start = threading.Barrier(len(acts))

    def do(act):
        start.wait()
        return act()

    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(do, acts))


def test_the_web_processes_are_killed_while_results_pour_in(site):
    hall = site.hall(200)
    [round_] = hall.pair()
    with hall.results_pouring_in(round_["games"]):
        pull_the_plug(site.server)
    assert 10 <= len(hall.acknowledged) < 100
    site.serve()
    hall.check(rounds=1)


def test_a_worker_is_killed_in_the_middle_of_a_draw(site):
    hall = site.hall(16)
    with site.draw_held_up(hall) as job:
        site.kill_workers()
    assert hall.list("rounds/") == []
    site.start_workers()
    hall.wait_for(job)
    hall.check(rounds=1)
    assert site.sql("SELECT attempt FROM pairing_job WHERE id = %s", job) == [(2,)]


def test_a_worker_is_killed_while_it_stores_a_catalogue(site):
    event = RemoteEvent(site.installation.url, site.token, f"e{uuid4().hex}").create("warhammer-40k")
    report = f"entries/{event.add('Ann')['id']}/roster/"
    assert event.post(report, 201, json={"text": OLD_POINTS})["catalogue_points"] is None
    with closing(psycopg.connect(site.postgres.url)) as holder:
        holder.execute("LOCK TABLE rosters_cataloguepin IN EXCLUSIVE MODE")
        event.post("catalogues/", 202, files={"file": ("points.zip", points_zip())})
        wait_until(
            lambda: site.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "the worker to reach the lock"
        )
        site.kill_workers()
    site.start_workers()
    wait_until(lambda: site.sql("SELECT state FROM rosters_checkjob") == [("done",)], "the checks")
    assert site.sql("SELECT state, attempt FROM rosters_cataloguejob") == [("done", 2)]
    assert site.sql("SELECT questions > 0 FROM rosters_storedreport") == [(True,)]
    assert event.get(report)["catalogue_points"] == 475


def test_a_task_is_delivered_again_during_its_draw_and_after_it(site):
    def deliver(job):
        with Celery(broker=site.redis.url, set_as_current=False) as app:
            return app.send_task("pairing.pair", [job], ignore_result=True).id

    def wait_for(task):
        wait_until(lambda: f"[{task}] succeeded" in site.installation.output("worker"), "the task")

    hall = site.hall(16)
    with site.draw_held_up(hall) as job:
        during = deliver(job)
    wait_for(during)
    hall.wait_for(job)
    hall.send_the_rest(hall.games(1))  # so that a second draw would be possible
    wait_for(deliver(job))
    hall.check(rounds=1)


@pytest.mark.parametrize("fault", ["dead", "frozen", "emptied"])
def test_play_goes_on_without_redis_and_the_draw_waits_for_it(site, fault):
    hall = site.hall(16)
    [round_], control_room = hall.pair(), hall.control_room()
    {"dead": site.redis.kill, "frozen": site.redis.freeze, "emptied": site.kill_workers}[fault]()
    hall.send_the_rest(round_["games"])
    assert hall.page("standings/").status_code == hall.page("pairings/").status_code == 200

    job = hall.ask_for_a_draw()
    wait_until(lambda: "The draw is waiting" in control_room(), "the control room to say so")
    if fault == "frozen":
        site.redis.thaw()
    else:
        site.redis.kill()  # and with it any task that it held
        site.redis.start()
    if fault == "emptied":
        site.start_workers()
    hall.wait_for(job)
    hall.check(rounds=2)


def test_postgresql_freezes_with_more_requests_waiting_than_there_are_threads(site):
    hall = site.hall(80)
    [round_] = hall.pair()
    with site.postgres.frozen():
        assert not any(at_once(*(partial(hall.send, game) for game in round_["games"])))
        [(status, sentence)] = set(hall.refusals)
        assert (len(hall.refusals), status, "Try again" in sentence) == (40, 503, True)
        assert hall.page("standings/").status_code == 503
    for game in round_["games"]:
        wait_until(partial(hall.send, game), "the site to recover")
    hall.pair()
    hall.check(rounds=2)


def test_postgresql_crashes_under_results_and_again_under_a_draw(site):
    pull_the_plug(site.workers.pop())  # so that the worker which loses its connection has to recover
    hall = site.hall(200)
    [round_] = hall.pair()
    with hall.results_pouring_in(round_["games"]):
        site.postgres.crash()
    assert 10 <= len(hall.acknowledged) < 100
    [(status, sentence)] = set(hall.refusals)
    assert (status, sentence.startswith("The database is not answering")) == (503, True)
    down = hall.page("standings/")
    assert (down.status_code, down.headers["Refresh"], ">Try again</a>" in down.text) == (503, "10", True)
    site.postgres.start()
    hall.check(rounds=1)

    hall.send_the_rest(round_["games"])
    with hall.versions() as versions:
        before = next(versions)
        with site.draw_held_up(hall) as job:
            site.postgres.crash()
        site.postgres.start()
        hall.wait_for(job)
        hall.check(rounds=2)
        after = hall.get("")["version"]
        assert before < after
        assert after in versions  # the stream has outlived the database
    site.start_workers()


def test_eight_organisers_ask_for_a_draw_at_once(site):
    hall = site.hall(16)
    answers = at_once(
        *[partial(hall.request, "POST", "pairings/", json={"force": True, "publish": True})] * 8
    )
    assert {answer.status_code for answer in answers} <= {202, 409}
    [job] = {answer.json()["job"] for answer in answers if answer.status_code == 202}
    hall.wait_for(job)
    hall.check(rounds=1)


def test_both_sheets_of_a_game_arrive_at_once(site):
    hall = site.hall(20)
    [round_] = hall.pair()
    for number, game in enumerate(round_["games"]):
        agree = number % 2
        keys = [hall.get(f"entries/{game[side]}/")["key"] for side in "ab"]
        sheets = [{"sides": [{"vp": vp}, {"vp": 0}]} for vp in (5, 5 if agree else 6)]
        send = partial(hall.post, f"games/{game['id']}/sheets/", 201)
        at_once(*(partial(send, token=key, json=sheet) for key, sheet in zip(keys, sheets, strict=True)))
        assert hall.get(f"games/{game['id']}/")["state"] == ("confirmed" if agree else "disputed")
        assert site.sql("SELECT count(*) FROM tournament_sheet WHERE game_id = %s", game["id"]) == [(2,)]
    hall.check(rounds=1)


def test_a_player_drops_while_the_draw_is_being_made(site):
    hall = site.hall(16)
    leaver = hall.list("entries/")[0]["id"]
    site.sql(PAUSE_AFTER_READING_THE_PLAYERS)
    with psycopg.connect(site.postgres.url) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(1)")
        job = hall.ask_for_a_draw()
        wait_until(
            lambda: site.sql("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"), "it"
        )
        hall.post(f"entries/{leaver}/drop/")
    hall.wait_for(job)
    site.sql("DROP FUNCTION pause CASCADE")
    hall.check(rounds=1)
    assert [game["kind"] for game in hall.games(1)] == ["game"] * 7 + ["bye"]


def test_eight_players_go_for_the_last_place(site):
    hall = site.hall(3)
    site.sql("UPDATE tournament_event SET capacity = 4 WHERE slug = %s", hall.slug)
    entries = at_once(
        *(partial(hall.post, "entries/", 201, token="", json={"name": f"Late {n}"}) for n in range(8))
    )
    assert sorted(entry["waiting"] for entry in entries) == [False] + [True] * 7
    hall.post(f"entries/{next(entry['id'] for entry in entries if not entry['waiting'])}/check-in/")
    [round_] = hall.pair()
    assert len(round_["games"]) == 2


def test_a_worker_draws_teams_whose_captains_all_pick_at_the_same_moment(site):
    event = RemoteEvent(site.installation.url, site.token, f"e{uuid4().hex}").create(
        "twenty-nil", team_size=3
    )
    squads, keys = {}, {}
    for name in "ABCDE":
        players = [event.add(f"{name}{n}") for n in range(3)]
        ids = [player["id"] for player in players]
        team = event.post("teams/", 201, json={"name": name, "entries": ids})["id"]
        squads[team], keys[team] = ids, players[0]["key"]
    [round_] = event.pair()
    captains = [
        (m["id"], m[own], m[other]) for m in round_["matches"] if m["b"] for own, other in ("ab", "ba")
    ]

    def all_pick(choose):
        at_once(
            *(
                partial(event.post, f"matches/{match}/picks/", token=keys[own], json={"entries": picked})
                for match, own, other in captains
                for picked in [choose(squads[own], squads[other])]
            )
        )

    all_pick(lambda own, _other: own[:1])
    all_pick(lambda own, _other: own[1:])
    all_pick(lambda _own, other: other[2:])
    for game in event.list("rounds/")[0]["games"]:
        event.post(f"games/{game['id']}/sheets/", 201, json={"sides": [{"vp": 60}, {"vp": 0}]})
    figures = [(row["points"], row["metrics"]["battle_points"]) for row in event.list("team-standings/")]
    assert figures == [(2, 60), (2, 60), (2, 32), (0, 0), (0, 0)]
    assert [len(each["matches"]) for each in event.pair()] == [3]
