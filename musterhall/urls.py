from django.urls import include, path

from hall.pages.health import healthz, ping

urlpatterns = [
    path("healthz", healthz),
    path("ping", ping),
    path("api/v1/", include("hall.api.urls")),
    path("", include("hall.pages.urls")),
]

handler400 = "hall.pages.errors.bad_request"
handler404 = "hall.pages.errors.not_found"
handler500 = "hall.pages.errors.server_error"
