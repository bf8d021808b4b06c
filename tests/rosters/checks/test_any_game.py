import pytest

from rosters.checks import check, check_file, match_faction
from rosters.readers import Extra, Roster, Unit
from rulepacks.errors import BadPack
from rulepacks.shipped import shipped_pack
from tests.rosters.builders import kill_team_ros


@pytest.mark.parametrize("pack_id", ["synaptik-tactics", "swiss"])
@pytest.mark.parametrize("limit", [1000, 1500, 2000, 3000, 3500])
def test_points_are_the_only_rule(pack_id, limit):
    pack = shipped_pack(pack_id).changed({"points_limit": limit})

    assert check_file(f"Walker {limit - 1} pts\nDrone 1 pt".encode(), pack).verdict == "legal"
    assert check_file(f"Walker {limit} pts\nDrone 1 pt".encode(), pack).verdict == "illegal"


def test_pack_without_a_limit_takes_any_list_of_any_game():
    assert check_file(kill_team_ros(models=500), shipped_pack("swiss")).verdict == "legal"


@pytest.mark.parametrize(
    "roster",
    [Roster((Unit("Walker", 0),)), Roster((Unit("Walker", 10),), extras=(Extra("Wisp", None, "spell"),))],
)
def test_costs_that_are_not_shown_go_to_the_judge(roster):
    assert check(roster, shipped_pack("synaptik-tactics")).verdict == "needs_judge"


def test_file_that_cannot_be_read_is_a_report_too():
    report = check_file(b"", shipped_pack("swiss")).to_json()

    assert (report["verdict"], report["units"]) == ("unreadable", [])
    assert [(f["level"], f["message"]) for f in report["findings"]] == [("error", "The file is empty.")]


@pytest.mark.parametrize(
    ("pack_id", "name", "expected"),
    [
        ("kill-team-2019", " necron ", "Necrons"),
        ("kill-team-2019", "Tau", "T'au Empire"),
        ("kill-team-2019", "AdMech", "Adeptus Mechanicus"),
        ("kill-team-2019", "Tyrranids", "Tyranids"),
        ("kill-team-2019", "Death Watch", "Deathwatch"),
        ("kill-team-2019", "Space Marines", "Adeptus Astartes"),
        ("kill-team-2019", "Chaos Space Marines", "Heretic Astartes"),
        ("kill-team-2019", "Orks (Goffs)", "Orks"),
        ("kill-team-2019", "Astartes", None),
        ("kill-team-2019", "Squats", None),
        ("kill-team-2019", "", None),
        ("contest-of-generals", "Chaos - Khorne", "Blades of Khorne"),
        ("contest-of-generals", "Kruleboyz", "Orruk Warclans"),
        ("contest-of-generals", "Skaventide", "Skaven"),
        ("swiss", "Necrons", None),
    ],
)
def test_loose_name_gets_the_packs_spelling(pack_id, name, expected):
    assert match_faction(name, shipped_pack(pack_id)) == expected


def test_organiser_can_change_a_roster_rule_but_not_to_nonsense():
    pack = shipped_pack("kill-team-2019")

    assert check_file(kill_team_ros(), pack.changed({"roster.team.models.most": 4})).verdict == "illegal"
    with pytest.raises(BadPack, match="the least, 3, is above the most, 2"):
        pack.changed({"roster.team.models.most": 2})
