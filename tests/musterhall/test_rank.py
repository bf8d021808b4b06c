import json

import pytest
from click.testing import CliRunner

from musterhall.cli import main

RESULTS = {
    "points_system": {"win": 3, "draw": 1, "loss": 0, "bye": 3},
    "players": ["ann", "bo", "cy"],
    "rounds": [
        {"games": [{"a": "ann", "b": "bo", "points": [1, 1], "score": [8, 8]}]},
        {"games": [{"a": "bo", "b": "cy", "points": [0, 3], "score": [2, 9]}]},
        {"games": [{"a": "bo", "b": None, "points": [0, None]}]},
    ],
}


@pytest.fixture
def rank(tmp_path):
    def run(*options, results=RESULTS):
        path = tmp_path / "results.json"
        path.write_text(json.dumps(results))
        return CliRunner().invoke(main, ["rank", str(path), *options], catch_exceptions=False)

    return run


def test_json_has_unrounded_numbers(rank):
    result = rank("--by", "points,sos", "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout)["standings"] == [
        {"rank": 1, "player": "cy", "metrics": {"points": 3, "vp": 9, "sos": 1 / 3}, "decided_by": None},
        {"rank": 2, "player": "bo", "metrics": {"points": 1, "vp": 10, "sos": 2}, "decided_by": "points"},
        {"rank": 3, "player": "ann", "metrics": {"points": 1, "vp": 8, "sos": 1 / 3}, "decided_by": "sos"},
    ]


def test_the_table_names_what_parts_each_row(rank):
    assert rank("--by", "Points, SoS").stdout.splitlines() == [
        "rank  player  points  vp  sos    decided by",
        "1     cy      3       9   0.333",
        "2     bo      1       10  2      points",
        "3     ann     1       8   0.333  sos",
    ]


def test_lots_that_the_file_lacks_are_pointed_out(rank):
    assert "holds no lots" in rank("--by", "points,lots").stderr
    assert rank("--by", "points,lots", results=RESULTS | {"lots": {"ann": 2, "bo": 1}}).stderr == ""


@pytest.mark.parametrize(
    ("by", "message"),
    [
        ("points,luck", "'luck' is not a tie-break for this file. Choose from: points,"),
        (",", "Name at least one"),
    ],
)
def test_tiebreaks_that_cannot_be_used_get_a_sentence(rank, by, message):
    result = rank("--by", by)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_malformed_file_gets_a_sentence(rank):
    result = rank(results=RESULTS | {"rounds": 3})
    assert result.exit_code == 2
    assert result.stderr.endswith("results.json: rounds must be a list.\n")
