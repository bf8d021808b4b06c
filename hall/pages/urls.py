from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from hall.forms.accounts import SignInForm
from hall.pages import accounts
from hall.pages.player import now, roster, sheet
from hall.pages.public import event, log, pairings, rosters, standings
from hall.pages.staff import control_room, desk, draft, game, judging, poster, settings, team

for_anyone = [
    path("", event.event, name="event"),
    path("about/", event.about, name="about"),
    path("pairings/", pairings.pairings, name="pairings"),
    path("pairings/<int:round_id>/draw.json", pairings.draw_file, name="draw_file"),
    path("standings/", standings.standings, name="standings"),
    path("standings/results.json", standings.results_file, name="results_file"),
    path("rosters/", rosters.rosters, name="rosters"),
    path("rosters/<uuid:entry_id>/", rosters.roster, name="roster"),
    path("rosters/<uuid:entry_id>/<int:number>/file/", rosters.roster_file, name="roster_file"),
    path("log/", log.log, name="log"),
]

for_a_player = [
    path("", now.now, name="now"),
    path("link/", now.link, name="my_link"),
    path("drop/", now.drop, name="drop"),
    path("forget/", now.forget_me, name="forget_me"),
    path("roster/", roster.my_roster, name="my_roster"),
    path("games/<uuid:game_id>/", sheet.sheet, name="sheet"),
    path("games/<uuid:game_id>/confirm/", sheet.confirm, name="confirm"),
]

for_staff = [
    path("", control_room.control_room, name="control_room"),
    path("clock/", control_room.clock, name="clock"),
    path("confirm-all/", control_room.confirm_all, name="confirm_all"),
    path("finish/", control_room.finish, name="finish"),
    path("reopen/", control_room.reopen, name="reopen"),
    path("poster/", poster.poster, name="poster"),
    path("pair/", draft.pair, name="pair"),
    path("draft/", draft.draft, name="draft"),
    path("draft/publish/", draft.publish, name="publish"),
    path("draft/change/", draft.change_draft, name="change_draft"),
    path("games/<uuid:game_id>/", game.game, name="game"),
    path("games/<uuid:game_id>/accept/", game.accept, name="accept"),
    path("games/<uuid:game_id>/forfeit/", game.forfeit, name="forfeit"),
    path("players/", desk.desk, name="desk"),
    path("players/check-in/", desk.check_in_everyone, name="check_in_everyone"),
    path("players/<uuid:entry_id>/", desk.entry, name="entry"),
    path("players/<uuid:entry_id>/change/", desk.change_entry, name="change_entry"),
    path("rosters/", judging.queue, name="queue"),
    path("rosters/approve/", judging.approve_clean, name="approve_clean"),
    path("rosters/<uuid:entry_id>/", judging.judge, name="judge"),
    path("settings/", settings.details, name="settings"),
    path("settings/format/", settings.event_format, name="format"),
    path("settings/tie-breaks/", settings.tiebreaks, name="tiebreaks"),
    path("settings/pairing/", settings.pairing, name="pairing_rules"),
    path("settings/tables/", settings.tables, name="tables"),
    path("settings/staff/", team.team, name="team"),
]

urlpatterns = [
    path("", accounts.home, name="home"),
    path(
        "sign-in/",
        LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm),
        name="sign_in",
    ),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("invitation/<slug:key>/", accounts.invitation, name="invitation"),
    path("new/", accounts.new_event, name="new_event"),
    path("p/<slug:key>/", event.private_link, name="private_link"),
    path("e/<slug:slug>/", include(for_anyone)),
    path("e/<slug:slug>/me/", include(for_a_player)),
    path("e/<slug:slug>/staff/", include(for_staff)),
]
