import sqlite3
import sys
from contextlib import closing

import pytest

from tests.faults.hall import Hall
from tests.support.processes import family, pull_the_plug, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")


def job_states(laptop):
    with closing(sqlite3.connect(laptop.folder / "data" / "musterhall.sqlite3")) as database:
        return [state for (state,) in database.execute("SELECT state FROM pairing_job")]


def test_the_power_goes_while_results_pour_in(laptop):
    token, server = laptop.organiser_token(), laptop.serve("serve", "--processes", "2")
    hall = Hall(laptop, token, 200)
    [round_] = hall.pair()
    clock = hall.post(f"rounds/{round_['id']}/clock/", json={"action": "start"})["clock_ends_at"]

    with hall.results_pouring_in(round_["games"]):
        pull_the_plug(server)
    assert 10 <= len(hall.acknowledged) < 100
    laptop.serve()
    hall.check(rounds=1)
    assert clock
    assert hall.list("rounds/")[0]["clock_ends_at"] == clock

    hall.send_the_rest(round_["games"])
    hall.pair()
    hall.check(rounds=2)


def test_the_power_goes_in_the_middle_of_a_draw(laptop):
    token, server = laptop.organiser_token(), laptop.serve()
    hall = Hall(laptop, token, 2000)
    job = hall.ask_for_a_draw()
    wait_until(lambda: job_states(laptop) != ["queued"], "the draw to begin")
    pull_the_plug(server)
    assert job_states(laptop) == ["running"]

    laptop.serve()
    hall.wait_for(job)
    hall.check(rounds=1)


def test_the_disk_fills_up_and_is_cleared(laptop):
    import resource

    def limit_files(size):
        for pid in family(server.pid):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    token, server = laptop.organiser_token(), laptop.serve()
    hall = Hall(laptop, token, 80)
    [round_] = hall.pair()
    limit_files((laptop.folder / "data" / "musterhall.sqlite3-wal").stat().st_size + 300_000)
    for game in round_["games"]:
        hall.send(game)
    assert 0 < len(hall.acknowledged) < 40
    [(status, sentence)] = set(hall.refusals)
    assert (status, "disk is full" in sentence) == (503, True)
    assert hall.page("standings/").status_code == 200
    hall.check(rounds=1)

    limit_files(resource.RLIM_INFINITY)
    hall.send_the_rest(round_["games"])
    limit_files(1)
    hall.post("pairings/", 503, json={"force": True, "publish": True})
    assert (
        "disk is full" in hall.post("entries/import/", 503, files={"file": ("a.csv", "a" * 2**20)})["detail"]
    )
    limit_files(resource.RLIM_INFINITY)
    hall.pair()
    hall.check(rounds=2)
