"""Every staff form, killed at each commit and raced by two processes. A new form is found by itself."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="forks, and kills")]

WRITE_NO_ROWS = ["finish_erasing", "sample_sheet", "slips"]
# Buttons that are not tried under their own name.
STEPS_ON_THE_WAY = {"preview", "merge_all", "import"}
FOR_PLAYERS = {"confirm", "disown", "declare", "mail", "mend", "namesake", "ready", "stay", "undo"}
FOR_PLAYERS |= {"pick", "unseal", "found", "join", "off"}


def check(trial, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "tests.faults.form_trials", trial],
        cwd=ROOT,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_DATABASE_URL": ""} | environment,
        capture_output=True,
        text=True,
        timeout=1400,
    )
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["faults"] == []

    advice = "Show it in a scene (scenes.py), or say what to type into it (staff_forms.py)."
    assert report["not_reached"] == [], advice
    assert report["changed_nothing"] == WRITE_NO_ROWS, advice
    pressed = {word for name in report["tried"] for word in name.split()[1:]}
    assert buttons_in_templates() - pressed == STEPS_ON_THE_WAY | FOR_PLAYERS, advice


def buttons_in_templates():
    texts = (file.read_text() for file in (ROOT / "templates").rglob("*.html"))
    return {action for text in texts for action in re.findall(r'name="action" value="(\w+)"', text)}


def test_a_form_that_is_killed_does_all_or_nothing_and_counts_once_when_sent_again():
    check("kills")


@pytest.mark.service
def test_two_processes_that_send_a_form_at_once_act_one_after_the_other(postgres):
    check("races", TEST_DATABASE_URL=f"{postgres.url}?options=-c%20synchronous_commit%3Doff")
