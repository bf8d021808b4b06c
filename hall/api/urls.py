from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from hall.api import entries, events, games, rosters, rounds

of_an_event = [
    path("", events.event),
    path("standings/", events.standings),
    path("results/", events.results),
    path("finish/", events.finish),
    path("entries/", entries.entries),
    path("entries/<uuid:entry_id>/check-in/", entries.check_in),
    path("entries/<uuid:entry_id>/drop/", entries.drop),
    path("entries/<uuid:entry_id>/roster/", rosters.roster),
    path("entries/<uuid:entry_id>/roster/approve/", rosters.approve),
    path("entries/<uuid:entry_id>/roster/return/", rosters.send_back),
    path("pairings/", rounds.pairings),
    path("rounds/", rounds.rounds),
    path("rounds/<int:round_id>/publish/", rounds.publish),
    path("rounds/<int:round_id>/discard/", rounds.discard),
    path("rounds/<int:round_id>/draw/", rounds.draw),
    path("games/<uuid:game_id>/sheets/", games.sheets),
    path("games/<uuid:game_id>/forfeit/", games.forfeit),
]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view()),
    path("events/", events.events),
    path("events/<slug:slug>/", include(of_an_event)),
    path("jobs/<uuid:job_id>/", rounds.job),
]
