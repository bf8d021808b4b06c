"""A browser is one player at a time, so a second player's link asks before it takes over."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.pages.doors import player_page
from hall.pages.phone import offered_entry, remember, withdraw_offer
from hall.pages.visit import Visit


@player_page()
def change_player(visit: Visit) -> HttpResponse:
    other = offered_entry(visit.request, visit.event)
    if not visit.is_post:
        return visit.show("player/change.html", other=other) if other else visit.go("now")
    if visit.action == "stay":
        return withdraw_offer(visit.go("now"), visit.event)
    if other is None:
        sentence = _("This phone is still {name}'s. To change player, open the link again.")
        return visit.show("refused.html", status=409, sentence=sentence.format(name=visit.entry))
    if visit.action != str(other.pk):  # a third link has been opened since
        return visit.go("change_player")
    return withdraw_offer(remember(visit.go("now"), other), visit.event)
