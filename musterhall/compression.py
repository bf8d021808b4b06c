"""Compressing responses."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class GZipExceptStreams(GZipMiddleware):
    """Gzips every response but two.

    A zip would not shrink, and needs its Content-Length to be streamed. Server-sent events go on after Django
    has finished with them.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type") in ("application/zip", "text/event-stream"):
            return response
        return super().process_response(request, response)
