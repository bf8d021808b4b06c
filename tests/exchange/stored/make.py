"""Stores a database and an archive made by this version: ``python -m tests.exchange.stored.make``.

Run it once for each release, and never touch the folder of an earlier one.
"""

import json
import os
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from musterhall.startup import migrate, start_django

HERE = Path(__file__).parent


def a_clubs_year():
    """Plays a team event, a league and a season, and returns the API's paths of their tables."""
    from tests.hall.leagues.test_leagues import league, play
    from tests.hall.seasons.test_seasons import SHEET, add, season, send
    from tests.support.teams import TeamTournament
    from tournament.services.events import finish_event

    TeamTournament(4, 3, slug="teams").play_rounds(2)
    winter = league("free", slug="league")
    play(winter, "A", "B", 10, 4)
    play(winter, "C", "A", 7, 7)
    finish_event(winter.event, by=winter.organiser)
    api = season(winter, points_by_place=[10, 6, 3], best=1)
    assert (add(api, "league"), send(api, SHEET).status_code) == (201, 200)
    return "/events/teams/team-standings/", "/events/league/standings/", "/seasons/year/standings/"


def store(folder):
    from django.db import connection

    from exchange.return_codes import shown_code
    from tests.support.busy_event import busy_event

    hall = busy_event()
    api = hall.api(hall.organiser)
    (folder / "archive.zip").write_bytes(api.get(hall.api_url("archive/")).getvalue())
    rows = [[row.rank, row.entry.name, float(row.metrics["points"])] for row in hall.standings]
    expected = {
        "standings": rows,
        "ann": str(hall["Ann"].pk),
        "key": hall["Ann"].key,
        "code": shown_code(hall["Ann"]),
        "answers": {path: hall.api().get(f"/api/v1{path}").json()["results"] for path in a_clubs_year()},
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")
    (database := folder / "musterhall.sqlite3").unlink(missing_ok=True)
    connection.cursor().execute("VACUUM INTO %s", [str(database)])
    connection.close()
    with closing(sqlite3.connect(database)) as copy:
        copy.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM"
        )  # a third of the size


if __name__ == "__main__":
    version = tomllib.loads((HERE.parents[2] / "pyproject.toml").read_text())["project"]["version"]
    (HERE / version).mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            MUSTERHALL_DATA_DIR=scratch,
            MUSTERHALL_PUBLIC_URL="http://testserver",
            DATABASE_URL="",
            REDIS_URL="",
        )
        start_django()
        migrate()
        store(HERE / version)
