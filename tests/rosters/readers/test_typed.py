import pytest

from rosters.readers import Unrecognised, read_roster

OTHERS = "Warden, 16, Leader\nDrone, 12\nDrone, 12\n"


def read(text):
    return read_roster(text.encode())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Sentry, 14, Comms", ("Sentry", 14, "Comms")),
        ("Sentry;14;comms", ("Sentry", 14, "Comms")),
        ("Sentry\t14\tComms", ("Sentry", 14, "Comms")),
        ("Sentry | Comms | 14", ("Sentry", 14, "Comms")),
        ('"Sentry","14","Comms"', ("Sentry", 14, "Comms")),
        ("Sentry — 14pts — Comms specialist", ("Sentry", 14, "Comms")),
        ("Sentry [14] (Comms)", ("Sentry", 14, "Comms")),
        ("Sentry 14 Comms", ("Sentry", 14, "Comms")),
        ("Comms: Sentry 14", ("Sentry", 14, "Comms")),
        ("Comms, Sentry, 14", ("Sentry", 14, "Comms")),
        ("14 pts Sentry, Comms", ("Sentry", 14, "Comms")),
        ("Sentry: 14 points", ("Sentry", 14, None)),
        ("Veteran, 14, Scout", ("Veteran", 14, "Scout")),
        ("Scout, Sniper, 14", ("Scout", 14, "Sniper")),
        ("Heavy Gunner 14", ("Heavy Gunner", 14, None)),
        ("UR-025 30", ("UR-025", 30, None)),
        ("Mara, Queen of Reeds, 1,050 pts", ("Mara, Queen of Reeds", 1050, None)),
        ("Sentry,14,,", ("Sentry", 14, None)),
    ],
)
def test_line_gives_name_cost_and_specialism(line, expected):
    unit = read(OTHERS + line).units[-1]
    assert (unit.name, unit.points, unit.specialism) == expected


@pytest.mark.parametrize("line", ["Sentry, Comms", "Sentry, 20, 100", "Sentry, -14", "Sentry, fourteen"])
def test_line_without_one_plain_cost_is_kept_for_the_judge(line):
    roster = read(OTHERS + line)
    assert (len(roster.units), roster.unread) == (3, (line,))


def test_headings_give_roles_and_bullets_give_details():
    roster = read(
        "Leaders\nWarden 120\n- General\n- Oak staff\nBattleline\nArchers 100\nEndless spells\nWisp 40"
    )

    assert [(u.roles, u.marks, u.wargear) for u in roster.units] == [
        (("leader",), ("general",), ("Oak staff",)),
        (("battleline",), (), ()),
    ]
    assert [spell.name for spell in roster.spells] == ["Wisp"]


def test_title_with_a_figure_in_it_is_no_unit():
    roster = read("Necrons kill team 100 pts\n" + OTHERS)
    assert (roster.title, roster.points) == ("Necrons kill team", 40)


@pytest.mark.parametrize("first", ["Army Commander, 30", "Tank, 100"])
def test_dear_first_unit_is_no_title(first):
    assert len(read(f"{first}\n{OTHERS}").units) == 4


def test_first_line_that_costs_what_the_rest_do_goes_to_the_judge():
    roster = read("Necrons, 40\n" + OTHERS)
    assert (roster.points, roster.unread) == (40, ("Necrons 40 (taken for a title)",))


def test_line_numbers_are_not_counts():
    assert [unit.models for unit in read("1,Warden,16\n2,Drone,12\n3,Drone,12").units] == [None] * 3
    assert [unit.models for unit in read("1,Warden,16\n2,Drone,12\n2,Grub,12").units] == [1, 2, 2]


def test_stated_total_shows_whether_a_cost_is_for_each_model():
    assert read("Warden 16 pts\n2 x Drone 12 pts\nTotal 40").points == 40
    assert read("Warden 16 pts\n2 x Drone 12 pts\nTotal 28").points == 28


def test_spreadsheet_row_without_a_cost_is_kept_for_the_judge():
    roster = read("Points;Name\n16,0;Warden\ntbc;Drone\n16;")
    assert (roster.points, roster.stated_points, roster.unread) == (16, 16, ("tbc, Drone",))


@pytest.mark.parametrize(
    "text",
    [
        "Hi, I will bring my Necrons but have not built the list yet.",
        "I should be there by 10\nand will bring about 12\nSee you then!",
        "Dear all,\nthe hall opens at 9 on the day.\nParking is 5 pounds.\nLunch is at 1 or so.\nThanks",
        "Warden\nSentry\nDrone",
    ],
)
def test_prose_is_not_taken_for_a_list(text):
    with pytest.raises(Unrecognised) as refusal:
        read(text)
    assert (refusal.value.kind, refusal.value.text) == ("text", text)
