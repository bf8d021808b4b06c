"""Links that sign the demo's staff in. They work nowhere but in a demo."""

from django.conf import settings
from django.contrib.auth import login
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tournament.models import Staff, User

SALT = "demo"


def sign_in_path(user: User) -> str:
    return reverse("demo_sign_in", args=[Signer(salt=SALT).sign(str(user.pk))])


def sign_in(request: HttpRequest, signed: str) -> HttpResponse:
    if not settings.IS_DEMO:
        raise Http404
    try:
        post = get_object_or_404(
            Staff.objects.filter(event__slug="demo"), user=Signer(salt=SALT).unsign(signed)
        )
    except BadSignature:
        raise Http404 from None
    login(request, post.user)
    return redirect("control_room", post.event.slug)
