from dataclasses import replace

import pytest

from rosters.checks import check_file
from rulepacks.shipped import shipped_pack
from tests.rosters.builders import TEAM, Model, kill_team_ros

PACK = shipped_pack("kill-team-2019")
LEADER, DRONE = Model("Warden", 10, "Leader"), Model("Drone", 4)


def report(models, pack=PACK, **options):
    return check_file(kill_team_ros(models=models), pack, **options)


def found(models, pack=PACK, **options):
    return [(finding.rule, finding.level) for finding in report(models, pack, **options).findings]


def specialists(*specialisms):
    return [Model("Sentry", 5, specialism) for specialism in specialisms]


@pytest.mark.parametrize("muster", [False, True])
@pytest.mark.parametrize(("size", "legal"), [(2, False), (3, True), (20, True), (21, False)])
def test_three_to_twenty_models(size, legal, muster):
    assert found([LEADER, *[DRONE] * (size - 1)], muster=muster) == [("model-count", "error")] * (not legal)


def test_finding_gives_the_numbers_and_sits_beside_the_model_too_many():
    (finding,) = report(21).findings

    assert finding.message == "The command roster has 21 models; the most is 20. Remove any 1."
    assert (finding.title, finding.units) == ("A command roster has 3 to 20 models", (20,))


@pytest.mark.parametrize("muster", [False, True])
def test_someone_must_lead(muster):
    assert found([DRONE] * 3, muster=muster) == [("leader-count", "error")]


@pytest.mark.parametrize("muster", [False, True])
def test_model_of_another_faction_is_singled_out(muster):
    (finding,) = report([LEADER, DRONE, Model("Boy", faction="Orks")], muster=muster).findings
    assert (finding.rule, finding.level, finding.units) == ("faction-keyword", "error", (2,))


@pytest.mark.parametrize(
    ("legal", "illegal", "rule"),
    [
        ([DRONE, Model("Hulk", 86)], [DRONE, Model("Hulk", 87)], "points-limit"),
        ([DRONE, DRONE], [DRONE, LEADER], "leader-count"),
        (
            specialists("Comms", "Medic", "Scout"),
            specialists("Comms", "Medic", "Scout", "Heavy"),
            "specialist-count",
        ),
        (specialists("Comms", "Medic"), specialists("Comms", "Comms"), "specialism-repeated"),
        ([Model("Gunner", maximum=2)] * 2, [Model("Gunner", maximum=2)] * 3, "model-maximum"),
    ],
)
def test_battle_forged_rule_binds_a_muster_but_not_a_roster(legal, illegal, rule):
    assert found([LEADER, *legal], muster=True) == []
    assert found([LEADER, *illegal], muster=True) == [(rule, "error")]
    assert report([LEADER, *illegal]).verdict == "legal"


def test_limit_is_the_events():
    assert found([LEADER, DRONE, Model("Hulk", 111)], PACK.changed({"points_limit": 125}), muster=True) == []


def test_commander_is_a_note_on_a_roster_and_a_question_in_a_muster():
    models = [LEADER, *specialists("Comms", "Medic", "Scout"), Model("Lord", 50, "Melee", role="Commander")]

    assert found(models) == [("commander", "note")]
    assert found(models, muster=True) == [("commander", "confirm")]


def test_retainer_is_outside_the_three_specialists():
    models = [LEADER, *specialists("Comms", "Medic", "Scout")]
    retainer = Model("Hired Gun", 10, "Heavy", role="Specialist Retainer")

    assert found([*models, retainer], muster=True) == []
    assert found([*models, replace(retainer, specialism="Comms")], muster=True) == [
        ("specialism-repeated", "confirm")
    ]


def test_roster_of_another_faction_than_the_registered_one_is_pointed_out():
    assert found(TEAM, registered_faction="necron") == []
    assert found(TEAM, registered_faction="Orks") == [("registered-faction", "note")]


@pytest.mark.parametrize(
    ("others", "barred", "fieldable"),
    [
        ([DRONE] * 3, [1], True),
        ([DRONE] * 3, [0], False),
        ([DRONE] * 3, [1, 2], False),
        ([DRONE, DRONE, Model("Hulk", 86)], [1], True),
        ([DRONE, DRONE, Model("Hulk", 87)], [1], False),
        ([DRONE, *specialists("Comms", "Comms")], [1], False),
        ([DRONE, *[Model("Gunner", maximum=1)] * 2], [1], False),
        ([DRONE, DRONE, LEADER], [0], True),
    ],
)
def test_barring_is_an_error_only_when_no_kill_team_is_left(others, barred, fieldable):
    assert found([LEADER, *others], barred=barred) == [("fieldable", "error")] * (not fieldable)


def test_barred_model_cannot_be_mustered():
    assert found(TEAM, muster=True, barred=[3]) == [("barred", "error")]


def test_roster_too_dear_to_muster_is_legal_but_is_told():
    assert found([LEADER, Model("Hulk", 50), Model("Hulk", 50)]) == [("fieldable", "note")]


def typed(text, **options):
    findings = check_file(text.encode(), PACK, **options).findings
    return {finding.rule: finding.level for finding in findings}


def test_typed_list_proves_neither_keywords_nor_maximums():
    text = "Faction: Necrons\nWarden, 16, Leader\nDrone, 12\nDrone, 12"

    assert typed(text) == {"faction-keyword": "confirm"}
    assert typed(text, muster=True) == {"faction-keyword": "confirm", "model-maximum": "confirm"}


def test_missing_leader_is_proved_only_by_a_whole_list_that_shows_specialisms():
    text = "Sentry, 16, Comms\nDrone, 12\nDrone, 12"

    assert typed(text)["leader-count"] == "error"
    assert typed(text.replace(", Comms", ""))["leader-count"] == "confirm"
    assert typed(text + "\nWarden, sixteen, Leader")["leader-count"] == "confirm"


def test_cost_that_may_be_for_each_model_is_asked_about_only_where_it_matters():
    assert "shared-cost" not in typed("Warden, 20, Leader\n4 x Drone, 20", muster=True)
    assert typed("Warden, 21, Leader\n4 x Drone, 20", muster=True)["shared-cost"] == "confirm"
