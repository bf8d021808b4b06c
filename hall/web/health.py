"""Health checks, for monitors and load balancers."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse

from tournament.models import Event


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Event.objects.exists()
    except DatabaseError:
        return JsonResponse({"detail": "The database is not answering."}, status=503)
    return JsonResponse({"detail": "Ready."})


def ping(request: HttpRequest) -> HttpResponse:
    """An empty response, which shows that the web process is up without using the database.

    A phone asks for it to learn whether to open its offline copy of a sheet.
    """
    return HttpResponse()
