"""Real files against their model-labelled facts."""

import json
import re

import pytest

from rosters.checks import check, check_file
from rosters.readers import games, read_roster, roster_from_json, roster_to_json
from rulepacks.shipped import shipped_pack
from tests.rosters.builders import pdf
from tests.samples import SAMPLES, needs_samples

pytestmark = needs_samples
GAMES = {"aos3": games.SIGMAR_3, "aos4": games.SIGMAR_4, "40k10": games.WARHAMMER_40K}
BREACHES = {
    "over_100_points": "points-limit",
    "more_than_one_leader": "leader-count",
    "more_than_three_specialists": "specialist-count",
    "duplicate_specialism": "specialism-repeated",
    "over_model_maximum": "model-maximum",
}


def labelled(folder, prefix=""):
    path = SAMPLES / folder / "expected.json"
    files = json.loads(path.read_text(encoding="utf-8"))["files"] if path.exists() else {}
    return [
        pytest.param(path.with_name(n), facts, id=n) for n, facts in files.items() if n.startswith(prefix)
    ]


def facts_of(roster):
    def counted(role, units):
        return len(units) if roster.tally(role) is None else roster.tally(role)

    own = [unit for unit in roster.units if not unit.has("ally") and not unit.has("coalition")]
    return {
        "faction": roster.faction,
        "points_limit": roster.stated_limit,
        "total_points": roster.points,
        "stated_total": roster.stated_points,
        "unit_count": len(roster.units),
        "leaders": counted("leader", roster.having("leader")),
        "battleline": counted("battleline", [unit for unit in own if unit.has("battleline")]),
        "behemoths": counted("behemoth", roster.having("behemoth")),
        "artillery": counted("artillery", roster.having("artillery")),
        "endless_spells_and_invocations": len(roster.spells),
        "reinforced": roster.tally("reinforced") or sum(unit.reinforcements for unit in roster.units),
        "allies_points": sum(unit.points for unit in roster.units if unit.has("ally")),
        "general": next((unit.name for unit in roster.units if unit.has("general")), None),
        "grand_strategy": next(iter(roster.grand_strategies), None),
    }


@pytest.mark.parametrize(("path", "expected"), labelled("age-of-sigmar"))
def test_army_list_gives_its_facts(path, expected):
    data = path.read_bytes()
    if expected["dialect"] == "warscroll-builder-pdf-text":
        data = pdf([re.sub(r"\\(?=[()])", "", line) for line in json.loads(data)])
    roster = read_roster(data)
    shown = {
        k: v for k, v in expected["facts"].items() if v is not None or k in ("general", "grand_strategy")
    }

    assert {key: facts_of(roster)[key] for key in shown} == shown
    assert (roster.game, roster.unread, roster.cut_short) == (GAMES[expected["game"]], (), False)
    assert roster_from_json(json.loads(json.dumps(roster_to_json(roster)))) == roster
    if "listed_as_behemoth" in expected.get("extra", {}):
        assert len(roster.having("behemoth")) == expected["extra"]["listed_as_behemoth"]
        assert roster.maybe_having("behemoth")


@pytest.mark.parametrize(("path", "expected"), labelled("battlescribe", "kt18-"))
def test_kill_team_gives_its_models_and_both_verdicts(path, expected):
    pack, roster = shipped_pack("kill-team-2019"), read_roster(path.read_bytes())
    muster = check(roster, pack, muster=True)

    assert [[unit.name, unit.specialism, unit.points] for unit in roster.units] == expected["models"]
    assert (roster.faction, roster.stated_points) == (expected["faction"], expected["total_points"])
    assert check(roster, pack).verdict == "legal"
    assert muster.verdict == ("legal" if expected["battle_forged_at_100"] else "illegal")
    errors = {finding.rule for finding in muster.findings if finding.level == "error"}
    assert errors == {BREACHES[breach] for breach in expected["battle_forged_breaches"]}


@pytest.mark.parametrize(
    ("path", "expected"),
    [case for prefix in ("kt21", "aos", "40k") for case in labelled("battlescribe", prefix)],
)
def test_list_for_another_game_is_read_and_named_as_such(path, expected):
    report = check_file(path.read_bytes(), shipped_pack("kill-team-2019"))
    roster = report.roster

    assert (report.verdict, [finding.rule for finding in report.findings]) == ("illegal", ["game"])
    assert (roster.book, roster.points) == (expected["faction"], expected["total_points"] or 0)
    assert roster.stated_points == expected["total_points"]
    if expected["model_count"]:
        assert (len(roster.units), len(roster.having("leader"))) == (
            expected["model_count"],
            expected["leaders"],
        )
