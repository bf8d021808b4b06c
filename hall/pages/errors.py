"""The answers to requests that reach no page."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _say(
        request,
        400,
        "That could not be read",
        "The request was too large, or malformed. Nothing was changed.",
    )


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = "Nothing was changed. Go back, reload the page and send it again; cookies must be allowed."
    return _say(request, 403, "That form has expired", sentence)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _say(
        request, 404, "Nothing here", "There is nothing at this address. Check it, or scan the code again."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    sentence = "Musterhall failed to do that. Everything that was saved before is safe; try again."
    return _say(request, 500, "Something went wrong", sentence)


def _say(request: HttpRequest, status: int, title: str, sentence: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": sentence}, status=status)
    # Without the request, since the database may be what has failed.
    return HttpResponse(render_to_string("error.html", {"title": title, "sentence": sentence}), status=status)
