"""The folded cards below a Set-up page's form. Each keeps a list, and its buttons act at once."""

from typing import Any, ClassVar

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from hall.setup.forms import ArrangementForm, FlightForm, SettleTieForm, TableForm
from hall.web.event_request import EventRequest
from hall.web.forms import Form, Text
from pairing.services.arrangements import arrange, remove_arrangement
from tournament.models import Event
from tournament.queries.event_state import load_event_state
from tournament.queries.lookups import get_or_not_found
from tournament.services.events import set_table
from tournament.services.ties import settle_tie
from tournament.services.timetable import add_flight, open_flight, remove_flight


class SetupTool:
    title: Text
    template: ClassVar[str]  # it is given the tool as ``tool``, and its form as ``form``
    actions: ClassVar[tuple[str, ...]]  # its buttons. The first sends its form
    form: Form
    is_used: bool  # it starts open

    def __init__(self, request: EventRequest) -> None:
        self.request, self.event, self.by = request, request.event, request.by
        self.data: Any = request.data if request.action == self.actions[0] else None

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return True

    def act(self) -> HttpResponse | None:
        """Does what the button says. Returns None if the form was refused, and so must be shown again."""
        raise NotImplementedError

    def _done(self, message: Text) -> HttpResponse:
        assert self.request.http.resolver_match
        return self.request.redirect(self.request.http.resolver_match.view_name, message=str(message))


class Flights(SetupTool):
    title = _("Flights")
    template = "setup/_flights.html"
    actions = ("add", "open", "remove")

    def __init__(self, request: EventRequest) -> None:
        super().__init__(request)
        self.form, state = FlightForm(self.data), load_event_state(self.event)
        self.flights = [
            (flight, sum(entry.flight_id == flight.pk for entry in state.players))
            for flight in self.event.flights.all()
        ]
        self.to_come, self.is_used = state.flights_to_come, bool(self.flights)

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return not event.pack.league.is_on or event.flights.exists()

    def act(self) -> HttpResponse | None:
        if self.form.is_bound:
            added = self.form.attempt(lambda: add_flight(self.event, **self.form.cleaned_data, by=self.by))
            return self._done(_("Saved.")) if added else None
        flight = get_or_not_found(self.event.flights, pk=self.request.numbers("flight")[0])
        if self.request.action == "open":
            open_flight(flight, by=self.by)
            return self.request.redirect("control_room")
        remove_flight(flight, by=self.by)
        return self._done(_("Removed."))


class Arrangements(SetupTool):
    title = _("Barred pairs, grudge matches and byes")
    template = "setup/_arrangements.html"
    actions = ("arrange", "remove")

    def __init__(self, request: EventRequest) -> None:
        super().__init__(request)
        self.form = ArrangementForm(self.event, self.data)
        self.arrangements = list(self.event.arrangements.select_related("a", "b"))
        self.is_used = bool(self.arrangements)

    def act(self) -> HttpResponse | None:
        if self.form.is_bound:
            added = self.form.attempt(lambda: arrange(self.event, **self.form.cleaned_data, by=self.by))
            return self._done(_("Saved.")) if added else None
        pk = self.request.numbers("arrangement")[0]
        remove_arrangement(get_or_not_found(self.event.arrangements, pk=pk), by=self.by)
        return self._done(_("Removed."))


class OwnTieBreak(SetupTool):
    title = _("Record your own tie-break")
    template = "setup/_own_tiebreak.html"
    actions = ("settle",)
    form: SettleTieForm

    def __init__(self, request: EventRequest) -> None:
        super().__init__(request)
        self.form, self.is_used = SettleTieForm(self.event, self.data), self.event.has_started

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return "organiser" in event.pack.ranking

    def act(self) -> HttpResponse | None:
        tie = self.form
        done = tie.attempt(
            lambda: settle_tie(self.event, tie.best_first(), tie.cleaned_data["note"], by=self.by)
        )
        return self._done(_("Saved.")) if done else None


class NamedTables(SetupTool):
    title = _("Name a table, or close it")
    template = "setup/_named_tables.html"
    actions = ("table",)

    def __init__(self, request: EventRequest) -> None:
        super().__init__(request)
        self.form = TableForm(self.data)
        self.tables = [table for table in self.event.tables.all() if table.name or table.out_of_use]
        self.fixed = list(self.event.entries.exclude(fixed_table=None).order_by("fixed_table"))
        self.is_used = bool(self.tables or self.fixed)

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return not event.pack.league.is_on or event.tables.exists()

    def act(self) -> HttpResponse | None:
        done = self.form.attempt(lambda: set_table(self.event, **self.form.cleaned_data, by=self.by))
        return self._done(_("Saved. Rounds that are published keep their tables.")) if done else None
