"""Remakes the manual's pictures from the demo: ``python -m tests.screenshots``. Needs Chromium."""

import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.people import browsers, follow
from tests.support.processes import ROOT, Installation

PICTURES = ROOT / "docs" / "pictures"


def take(page, name):
    page.wait_for_load_state()
    page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        closing(Installation(Path(folder))) as laptop,
        browsers(laptop, "demo") as people,
    ):
        organiser, judge, player, *_ = re.findall(r"http\S+", laptop.output("demo"))
        take(people.laptop(organiser), "control-room")
        jude = people.laptop(judge)
        follow(jude, "Lists", exact=True)
        take(jude, "judge")
        take(people.phone(player), "now")
