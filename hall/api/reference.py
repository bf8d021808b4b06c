"""The API's own pages."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/data/api_reference.html")


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    detail = "There is no such route. Routes end with a slash, and /api/v1/ lists them."
    return JsonResponse({"detail": detail}, status=404)
