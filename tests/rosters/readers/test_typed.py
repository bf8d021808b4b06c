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


@pytest.mark.parametrize(
    "line",
    [
        "Immortal Leader 16",
        "Immortal - team leader - 16",
        "Leader Immortal 16",
        "Immortal (Kill team leader) 16",
        "Immortal, 16, Leader specialist",
        "Immortal squad leader: 16 pts",
    ],
)
def test_leader_is_read_however_it_is_put(line):
    unit = read(f"{line}\nDrone, 12, Comms\nDrone, 12").units[0]
    assert (unit.name, unit.points, unit.roles, unit.wargear) == ("Immortal", 16, ("leader",), ())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Immortal Comms 16", ("Immortal", "Comms")),
        ("Acolyte Leader, 8, Zealot", ("Acolyte Leader", "Zealot")),
        ("Deathwatch Veteran 14", ("Deathwatch Veteran", None)),
    ],
)
def test_end_of_a_name_is_a_specialism_only_where_it_can_be_nothing_else(line, expected):
    unit = read(OTHERS + line).units[-1]
    assert (unit.name, unit.specialism, unit.roles) == (*expected, ())


@pytest.mark.parametrize(
    ("line", "name", "costs"),
    [
        ("Immortal 16 x2", "Immortal", [16, 16]),
        ("Immortal 16 x 2", "Immortal", [16, 16]),
        ("Immortal 16pts x2", "Immortal", [16, 16]),
        ("Immortal (16) x2", "Immortal", [16, 16]),
        ("Immortal, 16, x2", "Immortal", [16, 16]),
        ("Immortal 16 (gauss blaster) x2", "Immortal", [16, 16]),
        ("Immortal, 16, Comms x2", "Immortal", [16, 16]),
        ("Immortal, 16, blade x2", "Immortal", [16]),
        ("2 x Terrorgheist 305 (each)", "Terrorgheist", [305, 305]),
        ("Grub 4 x10", "Grub", [4] * 10),
        ("Necron Warrior 12 (x3)", "Necron Warrior", [12] * 3),
        ("Immortal x2 32", "Immortal", [32]),
        ("Immortal x2 16 each", "Immortal", [16, 16]),
        ("2 x Terrorgheist (305 each) Behemoth", "Terrorgheist", [305, 305]),
        ("Drones 3x100", "Drones", [100] * 3),
        ("Drones 3 x 100pts", "Drones", [100] * 3),
        ("2 x Rifle squad @ 150", "Rifle squad", [150, 150]),
        ("2 Rifle squad at 150 pts each", "Rifle squad", [150, 150]),
        ("Rifle squad @150", "Rifle squad", [150]),
        ("3 x Zombies, 150 each, battleline", "Zombies", [150] * 3),
        ("3 units of Zombies, 150 each, battleline", "Zombies", [150] * 3),
        ("Three units of 20 Zombies, 450, battleline", "Zombies", [150] * 3),
        ("3 units of Zombies, 115", "Zombies", [115] * 3),
        ("2 x 20 Zombies 150 each", "Zombies", [150, 150]),
        ("20 x Zombies, 6 each, battleline", "Zombies", [120]),
        ("3 x Hunters, 80 per model", "Hunters", [240]),
    ],
)
def test_count_and_cost(line, name, costs):
    roster = read(OTHERS + line)
    assert ([(unit.name, unit.points) for unit in roster.units[3:]], roster.unread) == (
        [(name, cost) for cost in costs],
        (),
    )


def test_count_that_may_be_a_units_size_does_not_multiply_its_cost():
    assert read(OTHERS + "Zombies 115 x20").unread == ("Zombies 115 x20",)
