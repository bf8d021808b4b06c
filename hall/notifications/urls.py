"""The URLs of notifications and of the installed app."""

from django.urls import path

from hall.notifications import installing, views

event_patterns = [
    path("me/notifications/", views.notifications, name="my_notifications"),
    path("app/", installing.start_app, name="start_app"),
    path("app.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
]
