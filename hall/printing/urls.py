"""The URLs of the printouts and the poster."""

from django.urls import path

from hall.printing import poster, views

event_patterns = [
    path("staff/poster/", poster.poster, name="poster"),
    path("pack/", views.event_pack, name="event_pack"),
    path("staff/print/pack/", views.event_pack),  # its tab among the printouts
    path("staff/print/<slug:what>/", views.printing, name="print"),
]
