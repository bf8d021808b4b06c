from django.urls import path

from hall.pages.public import event, honours, log, pairings, projector, rosters, standings

urlpatterns = [
    path("", event.event, name="event"),
    path("about/", event.about, name="about"),
    path("pairings/", pairings.pairings, name="pairings"),
    path("pairings/<int:round_id>/draw.json", pairings.draw_file, name="draw_file"),
    path("standings/", standings.standings, name="standings"),
    path("standings/results.json", standings.results_file, name="results_file"),
    path("rosters/", rosters.rosters, name="rosters"),
    path("rosters/all/", rosters.all_rosters, name="all_rosters"),
    path("rosters/<uuid:entry_id>/", rosters.roster, name="roster"),
    path("rosters/<uuid:entry_id>/<int:number>/file/", rosters.roster_file, name="roster_file"),
    path("players/<uuid:entry_id>/", honours.player, name="player"),
    path("podium/", honours.podium, name="podium"),
    path("projector/", projector.projector, name="projector"),
    path("log/", log.log, name="log"),
]
