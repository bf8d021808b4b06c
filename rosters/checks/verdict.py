"""Holds a roster to a pack's rules."""

from collections.abc import Collection

from rosters.checks import common, team
from rosters.checks.report import Finding, Inspection, Report
from rosters.readers import Roster, Unreadable, read_roster
from rulepacks.pack import Pack


def check(
    roster: Roster,
    pack: Pack,
    *,
    registered_faction: str = "",
    catalogue: None = None,
    muster: bool = False,
    barred: Collection[int] = (),
) -> Report:
    inspection = Inspection(roster)
    if common.check_game(inspection, pack):
        if pack.roster.team:
            team.check_roster(inspection, pack, pack.roster.team)
        common.check_points(inspection, None if pack.roster.team and not muster else pack.points_limit)
        common.check_registration(inspection, pack, registered_faction)
    return inspection.report()


def check_file(data: bytes, pack: Pack, **options) -> Report:
    try:
        return check(read_roster(data), pack, **options)
    except Unreadable as refusal:
        return Report("unreadable", Roster(()), (Finding("unreadable", "error", str(refusal)),))
