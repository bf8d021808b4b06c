"""Runs the database tests on a throw-away PostgreSQL: ``python -m tests.on_postgresql [OPTIONS]``."""

import os
import subprocess
import sys

from tests.support.processes import ROOT
from tests.support.services import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        url = f"{postgres.url}?options=-c%20synchronous_commit%3Doff"
        command = [sys.executable, "-m", "pytest", "-m", "django_db", *sys.argv[1:]]
        done = subprocess.run(command, cwd=ROOT, env=os.environ | {"TEST_DATABASE_URL": url})
    sys.exit(done.returncode)
