import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port

from hall.addresses import is_own_host

Handler = Callable[[HttpRequest], HttpResponse]


def server_time(get_response: Handler) -> Handler:
    """Phones set their clocks by it, and know from it that an answer is not a wifi sign-in page's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["X-Server-Time"] = str(round(time.time() * 1000))
        return response

    return middleware


def known_hosts(get_response: Handler) -> Handler:
    """Does the work of ALLOWED_HOSTS, for a laptop whose address changes with the venue."""

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.get_host())
        if is_own_host(host) or request.path == "/healthz":
            return get_response(request)
        sentence = (
            "Musterhall does not answer to this name. Use its IP address, or set MUSTERHALL_PUBLIC_URL."
        )
        return HttpResponseBadRequest(sentence, content_type="text/plain")

    return middleware
