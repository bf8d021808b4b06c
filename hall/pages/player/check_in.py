from django.http import HttpResponse

from hall.pages.doors import player_page
from hall.pages.visit import Visit
from tournament.services.attendance import check_in


@player_page(only_post=True)
def self_check_in(visit: Visit) -> HttpResponse:
    check_in(visit.entry, by=visit.by)
    return visit.go("now")
