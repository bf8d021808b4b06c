from django.urls import path

from hall.pages.tableside import calls, settings, table

urlpatterns = [
    path("report/", calls.report, name="report_table"),
    path("staff/calls/", calls.queue, name="calls"),
    path("staff/calls/<int:call_id>/", calls.answer, name="answer_call"),
    path("staff/games/<uuid:game_id>/time/", table.extra_time, name="extra_time"),
    path("staff/games/<uuid:game_id>/muster/", table.rule_on_muster, name="rule_on_muster"),
    path("staff/settings/missions/", settings.missions, name="missions"),
    path("staff/settings/phones/", settings.phones, name="phones"),
]
