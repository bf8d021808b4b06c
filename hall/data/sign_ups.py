"""Importing a sign-up sheet: choose it, see what it would do, then do it."""

from collections import Counter
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from exchange.services.sign_ups import PreviewOutdated, import_sign_ups, seeding_problems
from exchange.signups.columns import guess_columns
from exchange.signups.encodings import ENCODINGS, alternatives
from exchange.signups.grid import MOST_BYTES, read_grid
from exchange.signups.own_export import without_answers
from exchange.signups.plan import PlannedRow, plan_digest, plan_import
from exchange.signups.reading import ParsedSheet, read_sign_ups
from exchange.signups.remarks import affected_names, encoding_remark
from exchange.signups.team_plan import plan_teams
from hall.data.sign_up_forms import ColumnsForm, SignUpSheetForm, packed, unpacked
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from rulepacks.words import count, isolated, listed
from tournament.access import Duty
from tournament.models import Event

MOST_SHOWN = 300


@staff_page(Duty.DESK, read_only_action="preview")
def sign_ups(request: EventRequest) -> HttpResponse:
    if "sheet" in request.http.POST:
        return _preview(request, unpacked(request.http.POST["sheet"]), is_first=False)
    form, pages = SignUpSheetForm(request.data, request.http.FILES or None), []
    if form.attempt(lambda: pages.append(_preview(request, form.content(), is_first=True))):
        return pages[0]
    return request.render("data/sign_ups.html", form=form, most=MOST_BYTES // 2**20)


def _preview(request: EventRequest, content: bytes, *, is_first: bool) -> HttpResponse:
    event, sent = request.event, request.http.POST.copy()
    if "read_as" in sent:  # one of the buttons that show the names in another code page
        sent["encoding"] = sent.get("read_as", "")
    encoding = sent.get("encoding")
    grid = without_answers(read_grid(content, encoding=encoding if encoding in ENCODINGS else None))
    guess = guess_columns(grid, event.pack)
    # Headings that were misread too may be understood now, so the columns are guessed afresh.
    heading = next((row for row in grid.rows if row.number == guess.heading_row), None)
    is_reread = "read_as" in sent and heading is not None and not "".join(heading.cells).isascii()
    form = ColumnsForm(grid, guess, event.pack, None if is_first or is_reread else sent)
    reading = read_sign_ups(grid, form.columns() if form.is_valid() else guess, event.pack)
    reading.problems.extend(seeding_problems(reading, request.by))
    choices, outdated = {key: sent.get(key, "") for key in sent if key.startswith("row-")}, ""
    if (
        request.action == "import"
        and form.is_valid()
        and not (reading.problems or _team_problems(event, reading, choices))
    ):
        try:
            lines = import_sign_ups(
                event,
                reading,
                by=request.by,
                checked_in=form.cleaned_data["checked_in"],
                choices=choices,
                seen=sent.get("seen", ""),
            )
            return request.redirect("desk", message=_news(lines))
        except PreviewOutdated as refusal:
            outdated = str(refusal)

    lines = plan_import(event, reading, choices)
    if request.action == "merge_all":
        choices |= {line.key: "merge" for line in _shown(lines) if _can_be_updated(line)}
        lines = plan_import(event, reading, choices)
    shown, team_plan = _shown(lines), plan_teams(event, lines)
    factions = Counter((one.written_faction, one.faction) for one in reading.sign_ups if one.faction)
    return request.render(
        "data/sign_ups_preview.html",
        form=form,
        sheet=packed(content),
        seen=plan_digest(lines),
        outdated=outdated,
        problems=reading.problems + team_plan.problems,
        team_plan=team_plan,
        most_shown=MOST_SHOWN,
        passed_over=listed(reading.passed_over),
        cancelled=len(reading.cancelled),
        lines=shown,
        rows=len(lines),
        new=sum(line.action == "add" for line in lines),
        merged=sum(line.action == "merge" for line in lines),
        can_update=sum(map(_can_be_updated, shown)),
        code_page=grid.encoding and _code_page(lines, grid.encoding, is_chosen=not grid.is_guessed),
        matches=[
            (*names, n)
            for names, n in factions.most_common(MOST_SHOWN)
            if names[0] not in event.pack.factions
        ],
    )


def _team_problems(event: Event, reading: ParsedSheet, choices: dict[str, str]) -> list[str]:
    return plan_teams(event, plan_import(event, reading, choices)).problems if event.pack.team_size else []


def _shown(lines: list[PlannedRow]) -> list[PlannedRow]:
    """The rows to preview: of a long sheet, those that most need a look, whatever has been chosen."""
    if len(lines) <= MOST_SHOWN:
        return lines

    def urgency(line: PlannedRow) -> tuple[bool, ...]:
        is_flagged = line.status != "signed_up" and bool(line.flag or line.sign_up.remark)
        return line.is_doubtful, is_flagged, bool(line.updates), line.status == "new"

    return sorted(lines, key=urgency, reverse=True)[:MOST_SHOWN]


def _can_be_updated(line: PlannedRow) -> bool:
    return bool(line.updates) and line.action == "skip" and not line.is_doubtful


def _code_page(lines: list[PlannedRow], encoding: str, *, is_chosen: bool) -> dict[str, Any]:
    names = affected_names(lines)
    return {
        "remark": encoding_remark(encoding, is_chosen=is_chosen),
        "names": listed(map(isolated, names)),
        "others": alternatives(", ".join(names[:2]), encoding),
    }


def _news(lines: list[PlannedRow]) -> str:
    added = [line.entry for line in lines if line.entry and line.action == "add"]
    merged = sum(line.action == "merge" for line in lines)
    news = []
    if added or not merged:
        news.append(
            _("Imported {players}.").format(
                players=count(sum(len(entry.persons) for entry in added), "player")
            )
        )
    if merged:
        news.append(_("Updated {players}.").format(players=count(merged, "player")))
    if waiting := sum(entry.is_waiting for entry in added):
        news.append(_("The event is full, so {waiting} joined the waiting list.").format(waiting=waiting))
    return " ".join(news)
