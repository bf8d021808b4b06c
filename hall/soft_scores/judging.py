"""Judging on a phone, table by table. One page holds many tables, so that moving on needs no wifi."""

from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.live.outbox import takes_outbox
from hall.rounds.by_name import latest_games
from hall.soft_scores.typed_marks import criterion_shown, received, typed_mark
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from tournament.access import Duty
from tournament.errors import Forbidden
from tournament.models import Criterion, Entry, SoftMark
from tournament.queries.event_state import EventState, load_event_state
from tournament.queries.lookups import get_or_not_found
from tournament.queries.soft_marks import Marks, own_entries
from tournament.services.criteria import scale_of
from tournament.services.soft_marks import judge

STOPS_A_PAGE = 40


@dataclass(frozen=True)
class Stop:
    """A table on a judge's walk, or one player who is at none."""

    table: int | None
    players: list[Entry]


def walk(state: EventState) -> list[Stop]:
    """Everyone to be judged, by their latest table. The rest, and a league's, come last, by name."""
    players = {*Marks(state).players, *state.players}
    stops = [
        Stop(game.table, seated)
        for game in latest_games(state)
        if game.table
        and not state.pack.league.is_on
        and (seated := [entry for entry in game.players if entry in players])
    ]
    others = players - {entry for stop in stops for entry in stop.players}
    return stops + [
        Stop(None, [entry]) for entry in sorted(others, key=lambda e: (e.folded_name, e.namesake))
    ]


def staff_criteria(state: EventState) -> list[Criterion]:
    return list(state.event.criteria.filter(given_by=Criterion.GivenBy.STAFF))


@staff_page(Duty.DESK)
@takes_outbox
def judging(request: EventRequest) -> HttpResponse:
    if request.is_post:
        _save(request)
        return received(request)
    state = load_event_state(request.event)
    criteria = staff_criteria(state)
    own = SoftMark.objects.filter(criterion__in=criteria, judge=request.by.user)
    marks: dict[UUID, dict[int, SoftMark]] = {entry_id: {} for entry_id in state.entries}
    for mark in own:
        marks.setdefault(mark.entry_id, {})[mark.criterion_id] = mark
    return request.render(
        "soft_scores/judging.html",
        criteria={criterion: scale_of(criterion) for criterion in criteria},
        page=request.page_of(walk(state) if criteria else [], size=STOPS_A_PAGE),
        marks=marks,
        own_entries=own_entries(request.by, request.event),
    )


def _save(request: EventRequest) -> None:
    """Saves one table's marks. A criterion that was left blank stays as it is."""
    sent, by = request.http.POST, request.by
    criteria = [criterion_shown(request, criterion_id) for criterion_id in request.numbers("criteria")]
    if by.user is None or sent.get("judge") != str(by.user.pk):
        raise Forbidden(_("Someone else has signed in on this phone since these marks were typed."))
    for entry in (get_or_not_found(request.event.entries, pk=pk) for pk in sent.getlist("entry")):
        for criterion in criteria:
            if f"clear-{entry.pk}" in sent:
                judge(entry, criterion.pk, None, by=by)
                continue
            boxes = [(item.text, item.most) for item in criterion.items] or [(criterion.name, criterion.most)]
            typed = [
                typed_mark(request, f"mark-{entry.pk}-{criterion.pk}-{place}", label=label, most=most)
                for place, (label, most) in enumerate(boxes)
            ]
            if any(mark is not None for mark in typed):
                items = [float(mark or 0) for mark in typed]
                judge(entry, criterion.pk, sum(filter(None, typed), Decimal(0)), items=items, by=by)
