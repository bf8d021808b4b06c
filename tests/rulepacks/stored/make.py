"""Stores this version's shipped packs, and how they score: ``python -m tests.rulepacks.stored.make``.

Run it once for each release, and never touch the folder of an earlier one.
"""

import json
import tomllib
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random

from rulepacks.errors import BadSheet
from rulepacks.scoring import score, score_bye
from rulepacks.sheets import clean_sheet
from rulepacks.shipped import shipped_packs
from tests.rulepacks.test_random_sheets import random_side

HERE = Path(__file__).parent
SHEETS = 6  # for each pack
KEPT = ("winner", "points", "vp", "grade", "decided_by", "mean_for", "bonus")


def games(pack):
    yield None, False, score_bye(pack)
    dice = Random(pack.id)
    for number in count():
        needs_winner, written = bool(number % 2), [random_side(pack, dice) for _ in "ab"]
        with suppress(BadSheet):
            sides = clean_sheet(pack, written, needs_winner=needs_winner)
            yield written, needs_winner, score(pack, sides, needs_winner=needs_winner)


def line(pack, sheet, needs_winner, outcome):
    scored = {key: getattr(outcome, key) for key in KEPT}
    return json.dumps({"pack": pack.id, "sheet": sheet, "needs_winner": needs_winner, "outcome": scored})


if __name__ == "__main__":
    version = tomllib.loads((HERE.parents[2] / "pyproject.toml").read_text())["project"]["version"]
    (folder := HERE / version).mkdir(exist_ok=True)
    lines = []
    for pack in shipped_packs().values():
        (folder / f"{pack.id}.json").write_text(pack.model_dump_json(), encoding="utf-8")
        lines += (line(pack, *game) for game in islice(games(pack), 1 + SHEETS))
    (folder / "scores.jsonl").write_text("\n".join(lines) + "\n")
