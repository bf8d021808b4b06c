"""Importing a sign-up sheet: choose it, see what it would do, then do it."""

from collections import Counter

from django.http import HttpResponse
from django.utils.translation import gettext as _

from exchange.services.sign_ups import cancelled_lines, import_sign_ups, plan_import
from exchange.signups.columns import guess_columns
from exchange.signups.encodings import ENCODINGS
from exchange.signups.grid import MOST_BYTES, read_grid
from exchange.signups.reading import read_sign_ups
from hall.forms.sign_ups import ColumnsForm, SignUpSheetForm, packed, unpacked
from hall.pages.doors import staff_page
from hall.pages.visit import Visit
from rulepacks.words import count, listed
from tournament.access import Duty

MOST_SHOWN = 300


@staff_page(Duty.DESK)
def sign_ups(visit: Visit) -> HttpResponse:
    if "sheet" in visit.request.POST:
        return _preview(visit, unpacked(visit.request.POST["sheet"]), is_first=False)
    form, pages = SignUpSheetForm(visit.data, visit.request.FILES or None), []
    if form.attempt(lambda: pages.append(_preview(visit, form.content(), is_first=True))):
        return pages[0]
    return visit.show("staff/data/sign_ups.html", form=form, most=MOST_BYTES // 2**20)


def _preview(visit: Visit, content: bytes, *, is_first: bool) -> HttpResponse:
    event, sent = visit.event, visit.request.POST
    encoding = sent.get("encoding")
    grid = read_grid(content, encoding=encoding if encoding in ENCODINGS else None)
    guess = guess_columns(grid, event.pack)
    form = ColumnsForm(grid, guess, None if is_first else sent)
    reading = read_sign_ups(grid, form.columns() if form.is_valid() else guess, event.pack)
    # Columns that were changed since the last preview are shown first, whichever button was pressed.
    choices = ",".join("" if bound.value() is None else str(bound.value()) for bound in form.choices())
    if visit.action == "import" and form.is_valid() and sent.get("seen") == choices and not reading.problems:
        lines = import_sign_ups(event, reading, by=visit.by, checked_in=form.cleaned_data["checked_in"])
        added = [line.entry for line in lines if line.entry and line.status == "new"]
        news = [_("Imported {players}.").format(players=count(len(added), "player"))]
        if waiting := sum(entry.is_waiting for entry in added):
            news.append(_("The event is full, so {waiting} joined the waiting list.").format(waiting=waiting))
        return visit.go("desk", saying=" ".join(news))

    lines = plan_import(event, reading.sign_ups)
    lines += cancelled_lines(event, reading.cancelled, lines)
    lines.sort(key=lambda line: line.sign_up.row)
    if len(lines) > MOST_SHOWN:
        lines.sort(key=lambda line: (line.status == "signed_up", not (line.flag or line.sign_up.remark)))
    factions = Counter((one.written_faction, one.faction) for one in reading.sign_ups if one.faction)
    return visit.show(
        "staff/data/preview.html",
        form=form,
        sheet=packed(content),
        seen=choices,
        problems=reading.problems,
        passed_over=listed(reading.passed_over),
        cancelled=len(reading.cancelled),
        lines=lines[:MOST_SHOWN],
        rows=len(lines),
        new=sum(line.status == "new" for line in lines),
        matches=[
            (*names, n)
            for names, n in factions.most_common(MOST_SHOWN)
            if names[0] not in event.pack.factions
        ],
    )
