"""A Roster and a pack in, findings out. No Django."""

from rosters.checks.factions import match_faction
from rosters.checks.report import Finding, Report
from rosters.checks.verdict import check, check_file

__all__ = ["Finding", "Report", "check", "check_file", "match_faction"]
