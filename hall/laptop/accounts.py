"""The first account, and a new password for any account."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from hall.accounts.forms import AccountForm
from hall.laptop.forms import NewPasswordForm
from hall.laptop.guard import laptop_page
from hall.web.decorators import signed_in_user
from tournament.models import User
from tournament.services.accounts import create_first_account, reset_password


@laptop_page
def first_account(request: HttpRequest) -> HttpResponse:
    if User.objects.exists():
        if signed_in_user(request):
            return redirect("home")
        messages.warning(request, _("This laptop has an account already. Sign in."))
        return redirect("sign_in")
    form = AccountForm(request.POST if request.method == "POST" else None)
    if form.attempt(lambda: login(request, create_first_account(**form.cleaned_data))):
        return redirect("new_event")
    return render(request, "laptop/first_account.html", {"form": form}, status=400 if form.errors else 200)


@laptop_page
def password(request: HttpRequest) -> HttpResponse:
    if not User.objects.exists():
        return redirect("first_account")
    signed_in = signed_in_user(request)
    form = NewPasswordForm(request.POST if request.method == "POST" else None, signs_in=not signed_in)

    def reset() -> None:
        user = reset_password(email=form.cleaned_data["account"], password=form.cleaned_data["password"])
        if form.cleaned_data["signs_in"] or user == signed_in:
            login(request, user)
        messages.success(request, _("{email} has its new password.").format(email=user.email))

    if form.attempt(reset):
        return redirect("home")
    return render(request, "laptop/password.html", {"form": form}, status=400 if form.errors else 200)
