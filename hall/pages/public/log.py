from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse

from hall.pages.doors import public_page
from hall.pages.visit import PAGE_SIZE, Visit
from hall.polls import Watching
from hall.wording.log import log_sentence
from tournament.access import visible_log


@public_page
def log(visit: Visit) -> HttpResponse:
    def context() -> dict[str, Any]:
        lines = visible_log(visit.by, visit.event).select_related("by_user", "by_entry").order_by("-pk")
        page = Paginator(lines, PAGE_SIZE).get_page(visit.request.GET.get("page"))
        named = visit.event.entries.filter(pk__in={entry_id for line in page for entry_id in line.entry_ids})
        names = {str(entry.pk): str(entry) for entry in named}
        return {"page": page, "lines": [(line, log_sentence(line, names, visit.event.pack)) for line in page]}

    return visit.live(Watching.EVENT, "public/log.html", context)
