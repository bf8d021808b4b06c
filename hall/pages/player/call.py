from uuid import UUID

from django.http import HttpResponse

from hall.pages.doors import player_page
from hall.pages.player.outbox import takes_outbox
from hall.pages.visit import Visit
from tableside.services.calls import call_judge, withdraw_call


@player_page(only_post=True)
@takes_outbox
def call(visit: Visit, game_id: UUID) -> HttpResponse:
    service = withdraw_call if visit.action == "withdraw" else call_judge
    service(visit.event, game_id, by=visit.by)
    return visit.go("now")
