import subprocess
import sys

import pytest

from tests.support.processes import ROOT, Installation

SAY = """
from datetime import date
from musterhall.startup import start_django
start_django()
from django.template import Context, Template
page = Template('{% translate "This field is required." %} {{ day|date:"SHORT_DATE_FORMAT" }}')
print(page.render(Context({"day": date(2026, 3, 14)})))
"""


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ({}, "This field is required. 14/03/2026"),
        ({"MUSTERHALL_LANGUAGE": "de"}, "Dieses Feld ist zwingend erforderlich. 14.03.2026"),
    ],
)
def test_words_and_dates_follow_the_installations_language(tmp_path, setting, said):
    environment = Installation(tmp_path, **setting).environment
    done = subprocess.run(
        [sys.executable, "-c", SAY], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert done.stdout.strip() == said, done.stderr
