import json
import os
import subprocess
import sys
from random import Random

import pytest
from click.testing import CliRunner

from musterhall.cli import main
from pairing.engine import Field, draw, to_file
from rulepacks import json_file
from tests.pairing.engine.fields import made_up, players

FILE = to_file(
    Field("s", players(zoë=6, bo=3, cy=0, di=1, had_bye=["cy"], met=["zoë-bo"]), awarded_byes=("di",))
)
ANSWER = {
    "pairs": [["zoë", "cy"]],
    "bye": "bo",
    "awarded_byes": ["di"],
    "reasons": ["pulled_up"],
    "bye_reason": "lowest_without_bye",
    "rematches": [],
    "barred": [],
}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "draw.json"
    path.write_text(json.dumps(FILE))
    return path


def pair(*arguments):
    return CliRunner().invoke(main, ["pair", *map(str, arguments)], catch_exceptions=False)


def test_a_draw_is_printed_with_its_reasons(path):
    result = pair(path)
    assert result.exit_code == 0
    assert result.stdout.splitlines()[1:] == [
        "  zoë v cy (pulled up)",
        "  Bye: bo (lowest without bye)",
        "  Bye: di (awarded)",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_gives_the_same_draw(path, encoding):
    path.write_text(json.dumps(FILE, ensure_ascii=False, indent=2), encoding=encoding, newline="\r\n")
    assert json.loads(pair(path, "--json").stdout) == ANSWER


def test_a_bad_file_among_good_ones_keeps_its_line_and_sets_the_status(path):
    result = pair(path, path.with_name("lost.json"), path, "--json")
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first, third) == (2, ANSWER, ANSWER)
    assert second["error"].startswith("The file cannot be opened")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "The file is empty."),
        (b'{\n"seed": }', "The file is not JSON: Expecting value at line 2, column 9."),
        ('{"seed": "zoë"}'.encode("cp1252"), "The file is not UTF-8 text. Save it as JSON in UTF-8."),
        (b"[" * 100_000, "The file is nested too deeply, or holds a number that is too long."),
        (json.dumps(FILE | {"players": []}).encode(), "There are no players to draw."),
    ],
    ids=["empty", "broken", "cp1252", "nested", "no players"],
)
def test_a_file_that_cannot_be_used_gets_a_sentence(path, content, message):
    path.write_bytes(content)
    result = pair(path)
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", f"{path}: {message}\n")


def test_a_file_past_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(json_file, "MOST_BYTES", 1_000_000)
    path.write_text(json.dumps(FILE) + " " * 1_000_000)
    assert pair(path).stderr == f"{path}: The file is larger than 1 MB.\n"


def test_another_process_replays_the_same_draw(path):
    field = made_up(Random(1), 61, met=0.5, scores=25)
    path.write_text(json.dumps(to_file(field)))
    command = [sys.executable, "-m", "musterhall", "pair", "--json", path]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "12345"})
    assert json.loads(printed)["pairs"] == [[game.a, game.b] for game in draw(field).pairs]
