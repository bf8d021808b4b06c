"""The address of a page's stream."""

from django.urls import path

from hall.live import views

event_patterns = [path("stream/<watching>/", views.stream, name="stream")]
