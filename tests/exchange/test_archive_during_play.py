import subprocess
import sys

import pytest

from tests.support.processes import ROOT

# In a process of its own, since the tests' database is in one transaction and one connection.
SIGN_UP_WHILE_AN_ARCHIVE_IS_WRITTEN = """
import io, json, zipfile
from concurrent.futures import ThreadPoolExecutor
from musterhall.startup import migrate, start_django
start_django()
migrate()
from exchange.archives import writing
from tests.support.cast import Tournament

hall, file = Tournament(["Ann"], pack="swiss"), io.BytesIO()
write_uploads = writing._Writer.write_uploads
def after_a_sign_up(*arguments):
    ThreadPoolExecutor().submit(hall.add, "Bo").result()
    return write_uploads(*arguments)
writing._Writer.write_uploads = after_a_sign_up
writing.write_archive(hall.event, file, by=hall.organiser)
hall.add("Cy")
archived = json.loads(zipfile.ZipFile(file).read("event.json"))["tables"]["tournament.entry"]
print([row["name"] for row in archived], hall.event.entries.count())
"""


@pytest.mark.parametrize("where", ["laptop", pytest.param("hosted", marks=pytest.mark.service)])
def test_play_goes_on_while_an_archive_is_written_and_it_holds_one_moment(where, request):
    site = request.getfixturevalue(where)
    if where == "laptop":
        site.start_with_an_organiser()
    command = [sys.executable, "-c", SIGN_UP_WHILE_AN_ARCHIVE_IS_WRITTEN]
    done = subprocess.run(command, cwd=ROOT, env=site.environment, capture_output=True, text=True, timeout=90)
    assert done.stdout == "['Ann'] 3\n", done.stderr
