"""A typed list is illegal only where its words prove it."""

import pytest

from rosters.checks import check_file
from rulepacks.shipped import shipped_pack

KILL_TEAM, SIGMAR = shipped_pack("kill-team-2019"), shipped_pack("contest-of-generals")
REST = "\nDeathmark, 15, Comms\nWarrior 12\nWarrior 12"
LORD = "Lord, 140, Leader, General\n"


def about(rule, text, pack=SIGMAR, **options):
    findings = check_file(text.encode(), pack, **options).findings
    return [(finding.level, finding.units) for finding in findings if finding.rule == rule]


@pytest.mark.parametrize("muster", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        "Immortal (L) 16",
        "Immortal 16 [L]",
        "Immortal* 16",
        "*Immortal 16",
        "Immortal ldr 16",
        "Immortal (L, blaster) 16",
        "Immortal Leader, gauss blaster, 16",
        "Immortal 16 ★",
        "Immortal - ldr - 16",
        "Immortal, 16, leeder",
        "Immortal (boss) 16",
    ],
)
def test_mark_that_could_mean_leader_goes_to_the_judge(line, muster):
    assert about("leader-count", line + REST, KILL_TEAM, muster=muster) == [("confirm", (0,))]


def test_unreadable_first_entry_is_no_title():
    assert about("leader-count", "Immortal 16 L" + REST, KILL_TEAM) == [("confirm", ())]


def test_wargear_is_no_such_mark():
    assert about("leader-count", "Immortal, 16, gauss blaster" + REST, KILL_TEAM) == [("error", ())]


def test_leader_in_a_name_is_never_proved_one_too_many():
    assert about("leader-count", "Immortal Leader 16" + REST, KILL_TEAM, muster=True) == []
    two = "Acolyte Leader 8\nNeophyte, 5, Leader" + REST
    assert about("leader-count", two, KILL_TEAM, muster=True) == [("confirm", (0, 1))]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("3 x Zombies, 150 each, battleline", []),
        ("3 units of Zombies, 450, battleline", []),
        ("3 x Zombies, 450, battleline", [("confirm", (1,))]),
        ("2 x Zombies, 150 each, battleline", [("error", ())]),
        ("20 x Zombies, 150, battleline", [("error", ())]),
    ],
)
def test_battleline_counts_units_and_a_shortage_blames_none(line, expected):
    assert about("battleline-count", LORD + line) == expected


def test_cost_of_several_units_is_asked_about_where_it_decides_the_limit():
    assert about("points-limit", LORD + "3 units of Knights, 600") == []
    assert about("points-limit", LORD + "3 units of Knights, 660") == [("confirm", (1, 2, 3))]


@pytest.mark.parametrize(
    "text",
    ["{}Hold the line", "Hold the line\n{}", "My army\nHold the line\n{}", "{}Grand strategy\nHOLD THE LINE"],
)
def test_bare_grand_strategy(text):
    report = check_file(text.format(LORD + "Wolves, 100, Battleline\n" * 3).encode(), SIGMAR)
    assert (report.roster.grand_strategies, report.roster.unread) == (("Hold the Line",), ())


def test_like_units_share_one_finding():
    assert about("unit-cost", LORD + "Giant, 1010, Behemoth\n" * 3) == [("error", (1, 2, 3))]
