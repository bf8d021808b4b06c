import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepacks.errors import BadPack, BadSheet
from rulepacks.live.card import score_card
from rulepacks.rolls import roll_round
from rulepacks.sheets import clean_sheet
from rulepacks.shipped import shipped_pack

KILL_TEAM, GENERALS = shipped_pack("kill-team-2019"), shipped_pack("contest-of-generals")
SYNAPTIK = shipped_pack("synaptik-tactics")
ROLLS = {
    "primaries": [{"name": "King of the Hill", "markers": None}, {"name": "Intel Download", "markers": 3}]
}


def card(pack, marks, mission=""):
    marked = score_card(pack, mission, ROLLS, {})
    for place, value in marks.items():
        marked = marked.marked(marked.cell(place), value)
    return marked


def test_kill_team_adds_up_battle_rounds_and_secondaries():
    marks = {"0.1.count:Mission VP": 2, "0.4.count:Mission VP": 3}
    marks |= {"0.0.secondary:Attrition": 3, "0.0.secondary:Domination": 2, "1.0.secondary:Attrition": 1}
    assert card(KILL_TEAM, marks).sides == (
        {"vp": 10, "secondary_vp": 5, "maxed": 1},
        {"vp": 1, "secondary_vp": 1, "maxed": 0},
    )


@pytest.mark.parametrize(
    ("held", "against", "double", "vp"),
    [
        (0, 0, 0, 0), (1, 1, 0, 1), (1, 0, 0, 2), (2, 2, 0, 2), (3, 2, 0, 3),
        (1, 1, 1, 3), (1, 2, 1, 2), (2, 1, 2, 2), (0, 0, 1, 3), (1, 0, 2, 1),
    ],
)  # fmt: skip
def test_a_turn_scores_for_one_for_two_and_for_more(held, against, double, vp):
    marks = {"0.2.held": held, "0.2.against": against, "0.2.double": double}
    assert card(GENERALS, marks, "Rising Power").vp == (vp, 0)


def test_generals_adds_up_tactics_pillage_and_strategy():
    marks = {"1.1.tactic": 1, "1.2.tactic": 2, "1.2.completed": 1, "0.2.tactic": 2, "1.2.held": 1}
    marks |= {"1.2.count:Pillage VP": 3, "1.0.count:Grand strategy completed": 1}
    scored = card(GENERALS, marks, "Burn and Pillage")
    assert scored.sides[1] == {"objective_vp": 2, "tactics": 1, "pillage_vp": 3, "grand_strategy": 1}
    assert scored.vp == (0, 10)


@pytest.mark.parametrize(
    ("pack", "mission", "marks", "words"),
    [
        (KILL_TEAM, "", {"0.0.secondary:Attrition": 4}, "from 0 to 3, not 4"),
        (
            KILL_TEAM,
            "",
            {f"0.0.secondary:{n}": 1 for n in KILL_TEAM.secondaries.names[:4]},
            "only 3 secondary",
        ),
        (GENERALS, "", {"0.1.tactic": 3, "0.4.tactic": 3}, "Conquer has been picked already"),
        (GENERALS, "", {"0.1.completed": 1}, "Pick the tactic of battle round 1"),
        (GENERALS, "", {"0.6.held": 1}, "not on this game's score card"),
        (GENERALS, "", {"0.1.held": 5, "0.1.against": 4}, "more than 8 objectives"),
        (GENERALS, "Frontal Assault", {"0.2.count:Pillage VP": 1}, "not on this game's score card"),
        (GENERALS, "Frontal Assault", {"0.2.double": 1}, "not on this game's score card"),
        (GENERALS, "Burn and Pillage", {"0.1.count:Pillage VP": 1}, "not on this game's score card"),
        (GENERALS, "Burn and Pillage", {"0.2.count:Pillage VP": 1}, "needs an objective held"),
        (SYNAPTIK, "", {"0.0.primary:Capture the Flag": 1}, "not on this game's score card"),
        (
            SYNAPTIK,
            "",
            {"0.0.primary:Intel Download": 2, "1.0.primary:Intel Download": 2},
            "each scores once",
        ),
        (SYNAPTIK, "", {"0.0.primary:King of the Hill": 4, "1.0.secondary:Domination": 1}, "game ended"),
    ],
)
def test_an_impossible_mark_is_refused(pack, mission, marks, words):
    with pytest.raises(BadSheet, match=words):
        card(pack, marks, mission)


def test_the_race_is_won_at_the_target_and_a_slip_can_be_taken_back():
    won = card(SYNAPTIK, {"0.0.primary:King of the Hill": 3, "0.0.secondary:Domination": 1})
    assert (won.vp, won.is_won) == ((10, 0), True)
    assert not won.marked(won.cell("0.0.secondary:Domination"), 0).is_won


@settings(max_examples=40, deadline=None)
@given(
    st.sampled_from([(KILL_TEAM, ""), (SYNAPTIK, ""), *((GENERALS, m.name) for m in GENERALS.missions)]),
    st.randoms(use_true_random=True),
)
def test_any_card_adds_up_to_a_sheet_that_the_rules_allow(game, chance):
    pack, mission = game
    scored = card(pack, {}, mission)
    for cell in chance.choices(list(scored.cells.values()), k=80):
        try:
            scored = scored.marked(cell, min(cell.most, chance.choice([1, 2, 3, 15])))
        except BadSheet:
            continue
    flags = {field.key for field in pack.sheet.fields if field.kind == "flag"}
    written = [{k: bool(v) if k in flags else v for k, v in side.items()} for side in scored.sides]
    cleaned = clean_sheet(pack, written, mission=mission)
    assert cleaned == tuple({key: value for key, value in side.items() if value} for side in scored.sides)


def test_primaries_are_different_and_their_markers_follow_the_dice():
    markers = {}
    for _ in range(1000):
        first, second = rolled = roll_round(SYNAPTIK)["primaries"]
        assert first["name"] != second["name"]
        for primary in rolled:
            markers.setdefault(primary["name"], set()).add(primary["markers"])
    assert markers == {
        "King of the Hill": {None},
        "Sector Control": {3, 4, 5},
        "Capture the Flag": {None},
        "Intel Download": {3, 4, 5, 6, 7},
    }


@pytest.mark.parametrize(
    ("points", "primaries", "secondaries", "target"),
    [(1000, 1, 0, 5), (1001, 2, 1, 10), (3000, 2, 2, 15), (3500, 2, 3, 20), (9000, 2, 5, 45)],
)
def test_the_battle_size_sets_objectives_and_target(points, primaries, secondaries, target):
    pack = SYNAPTIK.changed({"points_limit": points})
    found = len(roll_round(pack)["primaries"]), pack.secondary_count(""), card(pack, {}).target
    assert found == (primaries, secondaries, target)


def test_a_mission_offers_its_list_or_the_common_one_and_its_own():
    missions = [{"name": "A", "own_secondary": "Own"}, {"name": "B", "secondaries": ["X", "Y", "Z"]}]
    pack = KILL_TEAM.changed({"missions": missions})
    assert pack.secondaries_in("A") == (*KILL_TEAM.secondaries.names, "Own")
    assert pack.secondaries_in("B") == ("X", "Y", "Z")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"live.lines": [{"kind": "primaries", "into": "loot"}]}, "'loot' is not a field"),
        ({"missions": [{"name": "A"}, {"name": "A"}]}, "'A' is listed twice"),
        ({"table.muster_by_phone": True}, "only a game with team rules"),
    ],
)
def test_a_pack_that_cannot_be_played_is_refused(changes, words):
    with pytest.raises(BadPack, match=words):
        SYNAPTIK.changed(changes)


def test_missions_that_the_card_names_are_known_to_have_rules():
    assert GENERALS.missions_with_rules == {"Burn and Pillage", "Rising Power"}
    assert SYNAPTIK.missions_with_rules == set()


def test_live_scoring_needs_lines_and_can_be_turned_off():
    packs = (SYNAPTIK, SYNAPTIK.changed({"table.live_scoring": False}), shipped_pack("swiss"))
    assert [pack.scores_live for pack in packs] == [True, False, False]
