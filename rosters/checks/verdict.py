"""Holds a roster to a pack's rules."""

from collections.abc import Collection

from rosters.checks import common, team
from rosters.checks.army import check_army
from rosters.checks.catalogued import consult
from rosters.checks.fieldable import check_fieldable
from rosters.checks.muster import check_barred, check_muster
from rosters.checks.report import Finding, Inspection, Report
from rosters.checks.settling import settled
from rosters.readers import Catalogue, Roster, Unreadable, read_roster
from rulepacks.language import gettext as _
from rulepacks.pack import Pack


def check(
    roster: Roster,
    pack: Pack,
    *,
    registered_faction: str = "",
    catalogue: Catalogue | None = None,
    muster: bool = False,
    barred: Collection[int] = (),
) -> Report:
    """``barred`` and each finding's ``units`` index the units of the report's roster."""
    rules = pack.roster
    inspection = Inspection(settled(roster, pack))
    as_stored = inspection.roster
    if not common.check_game(inspection, pack):
        return inspection.report()
    if catalogue:
        consult(inspection, pack, catalogue, registered=registered_faction, muster=muster)
    common.check_reading(inspection)
    common.check_edits(inspection, as_stored, of_army=bool(rules.army))
    common.check_points(inspection, None if rules.team and not muster else pack.points_limit)
    if rules.team and muster:
        check_muster(inspection, pack, rules.team.muster)
        team.check_shared_costs(inspection, roster, pack.points_limit)
    elif rules.team:
        team.check_roster(inspection, pack, rules.team)
        check_fieldable(inspection, pack, rules.team.muster, barred)
    elif rules.army:
        check_army(inspection, pack, rules.army)
    if muster or not rules.team:
        check_barred(inspection, barred)
    common.check_registration(inspection, pack, registered_faction)
    return inspection.report()


def check_file(
    data: bytes,
    pack: Pack,
    *,
    registered_faction: str = "",
    catalogue: Catalogue | None = None,
    muster: bool = False,
    barred: Collection[int] = (),
) -> Report:
    try:
        roster = read_roster(data)
    except Unreadable as refusal:
        return unreadable(str(refusal))
    return check(
        roster, pack, registered_faction=registered_faction, catalogue=catalogue, muster=muster, barred=barred
    )


def unreadable(cause: str) -> Report:
    return Report(
        "unreadable", Roster(()), (Finding("unreadable", "error", cause, _("The file can be read")),)
    )
