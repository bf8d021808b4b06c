"""Resetting a forgotten password by e-mail."""

from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from hall.accounts.forms import AddressForm
from hall.laptop.guard import seems_on_laptop
from hall.web.throttles import RESET_REQUESTS, client_address
from tournament.models import User
from tournament.services.mail import mail_password_link

new_password = PasswordResetConfirmView.as_view(
    template_name="accounts/new_password.html", post_reset_login=True, success_url=reverse_lazy("home")
)


def forgotten_password(request: HttpRequest) -> HttpResponse:
    """Mails a reset link. Django's own view would trust the Host header, and wait for the mail server.

    The laptop's own browser needs no link.
    """
    if seems_on_laptop(request):
        return redirect("laptop_password")
    form = AddressForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/forgotten_password.html", {"form": form})
    email = form.cleaned_data["email"].lower()
    RESET_REQUESTS.spend(client_address(request))
    for user in User.objects.filter(email=email):
        mail_password_link(user)
    sentence = _(
        "If that address has an account, look there for a link. It is sent twice in three days at most."
    )
    messages.success(request, sentence)
    return redirect("sign_in")
