"""The event's log, as each reader may see it."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.log.sentences import log_sentence
from hall.web.decorators import public_page
from hall.web.event_request import PAGE_SIZE, EventRequest
from tournament.access import visible_log, visible_with_members
from tournament.models import LogLine
from tournament.services.deleting_entries import DELETED


@public_page
def log(request: EventRequest) -> HttpResponse:
    def context() -> dict[str, Any]:
        lines = visible_log(request.by, request.event).select_related("by_user", "by_entry").order_by("-pk")
        page = Paginator(lines, PAGE_SIZE).get_page(request.http.GET.get("page"))
        names = _names_in(request, list(page))
        return {"page": page, "lines": [(line, _sentence(request, line, names)) for line in page]}

    return live_page(request, Watching.EVENT, "log/log.html", context)


def _names_in(request: EventRequest, lines: list[LogLine]) -> dict[str, str]:
    """The names in these lines that this reader may know, by entry id."""
    ids = {entry_id for line in lines for entry_id in line.entry_ids} - {DELETED}
    ids |= {line.by_entry_id for line in lines if line.by_entry_id}
    return {
        str(entry.pk): str(entry)
        for entry in visible_with_members(request.by, request.event).filter(pk__in=ids)
    }


def _sentence(request: EventRequest, line: LogLine, names: dict[str, str]) -> str:
    """A line in words. Names that are not public are masked, so that every line can still be shown."""
    unnamed = {entry_id for entry_id in line.entry_ids if entry_id not in names}
    if unnamed - {DELETED}:
        line.remove_remarks()
    if str(line.by_entry_id) not in names:
        line.by_entry = None
    stand_ins = {id_: _("(deleted entry)") if id_ == DELETED else _("(name not public)") for id_ in unnamed}
    return log_sentence(line, names | stand_ins, request.event.pack)
