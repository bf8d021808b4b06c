from django.urls import path

from hall.pages.player import call, changing, check_in, muster, now, roster, score, sheet

urlpatterns = [
    path("", now.now, name="now"),
    path("link/", now.link, name="my_link"),
    path("check-in/", check_in.self_check_in, name="self_check_in"),
    path("drop/", now.drop, name="drop"),
    path("change/", changing.change_player, name="change_player"),
    path("forget/", now.forget_me, name="forget_me"),
    path("roster/", roster.my_roster, name="my_roster"),
    path("roster/edit/", roster.edit, name="edit_my_roster"),
    path("games/<uuid:game_id>/", sheet.sheet, name="sheet"),
    path("games/<uuid:game_id>/confirm/", sheet.confirm, name="confirm"),
    path("games/<uuid:game_id>/muster/", muster.muster, name="muster"),
    path("games/<uuid:game_id>/score/", score.score, name="score"),
    path("games/<uuid:game_id>/roll/", score.roll, name="roll_secondaries"),
    path("games/<uuid:game_id>/call/", call.call, name="call_judge"),
]
