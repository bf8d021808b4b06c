"""A roster laid out for the page, with each finding beside the units it concerns."""

from dataclasses import dataclass

from rosters.checks import Finding
from rosters.models import Upload
from rosters.queries import Checked
from rosters.readers import Unit


@dataclass(frozen=True)
class UnitRow:
    unit: Unit
    indexes: list[int]  # alike units share a row
    labels: list[str]
    level: str  # of its worst finding
    findings: tuple[Finding, ...]
    barred: str


@dataclass(frozen=True)
class RosterTable:
    checked: Checked
    rows: list[UnitRow]
    findings: tuple[Finding, ...]
    with_findings: bool
    upload: Upload | None
    unit_word: str


def roster_table(checked: Checked, *, with_findings: bool) -> RosterTable:
    version, findings = checked.version, checked.report.findings if with_findings else ()
    alike: dict[tuple[Unit, tuple[Finding, ...], str], list[int]] = {}
    for index, unit in enumerate(checked.report.roster.units):
        its_own = tuple(finding for finding in findings if index in finding.units)
        alike.setdefault((unit, its_own, version.barred.get(str(index), "")), []).append(index)
    rows = [
        UnitRow(
            unit=unit,
            indexes=indexes,
            labels=_labels(unit),
            level=its_own[0].level if its_own else "",
            findings=its_own,
            barred=barred,
        )
        for (unit, its_own, barred), indexes in alike.items()
    ]
    unit_word = version.entry.event.pack.roster.unit_noun
    upload = Upload.objects.filter(version=version).defer("content").first()
    return RosterTable(checked, rows, findings, with_findings, upload, unit_word)


def _labels(unit: Unit) -> list[str]:
    words = [unit.specialism or "", *unit.roles, *unit.marks]
    return list(dict.fromkeys(word.replace("_", " ").capitalize() for word in words if word))
