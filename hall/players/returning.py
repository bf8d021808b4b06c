"""Offering a phone that has played before its player, so that signing up again is one tap."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse

from hall.players.cookies import remember_player, remembered_player
from hall.web.cookies import remembered_entries
from hall.web.event_request import EventRequest
from tournament.models import Answer, Entry, Event, Player
from tournament.queries.players import entries_of_player


@dataclass(frozen=True)
class Returning:
    player: Player
    name: str
    email: str
    last: Entry | None  # whose details are offered again
    holds_link: bool  # the personal one, and not just an entry's

    def initial(self, event: Event) -> dict[str, Any]:
        """What the sign-up form starts with. A faction carries over only within one game."""
        values: dict[str, Any] = {"name": self.name, "email": self.email, "player": self.player.pk}
        if last := self.last:
            is_same_game = last.event.pack.id == event.pack.id
            values |= {"club": last.club, "faction": last.faction if is_same_game else ""}
            own = Answer.objects.filter(entry__player=self.player) if self.holds_link else last.answers.all()
            answers = dict(own.order_by("entry__created_at").values_list("question__purpose", "text"))
            asked = event.questions.exclude(purpose="")
            values |= {f"answer-{one.pk}": answers[one.purpose] for one in asked if one.purpose in answers}
        return values


def returning_to(event: Event, request: HttpRequest) -> Returning | None:
    """The organiser's player whom this phone knows, by their personal link or by an earlier entry's.

    Staff can see an entry's link, so a phone that has only that is shown nothing but that entry's details.
    """
    if player := remembered_player(request, event.owner_id):
        last = entries_of_player(player).select_related("event").order_by("created_at").last()
        return Returning(player, player.name, player.email, last, holds_link=True)
    for entry in remembered_entries(request):
        if entry.event.owner_id == event.owner_id and entry.player:
            return Returning(entry.player, entry.name, entry.email, entry, holds_link=False)
    return None


def offer_for(request: EventRequest) -> tuple[Returning | None, Player | None]:
    """Whom the sign-up form is for, and the phone's own player if they have an entry here already.

    Staff are offered nobody, since their browser signs other people up.
    """
    if request.by.is_staff or "someone" in request.http.GET:
        return None, None
    if (returning := returning_to(request.event, request.http)) is None:
        return None, None
    if request.is_post:
        return (returning if request.http.POST.get("player") == str(returning.player.pk) else None), None
    if entries_of_player(returning.player).filter(event=request.event).exists():
        return None, returning.player if returning.holds_link else None
    return returning, None


def keep_player(request: EventRequest, response: HttpResponse, entry: Entry) -> HttpResponse:
    """Has the phone remember the player that its sign-up made, unless it remembers another."""
    known = remembered_player(request.http, request.event.owner_id)
    player = known or (entry.player if entry.player and entry.player.first_entry == entry.pk else None)
    return remember_player(response, player) if player else response
