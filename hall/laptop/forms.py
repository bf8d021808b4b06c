"""The forms of the laptop's pages."""

from typing import Any

from django import forms
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils.translation import gettext_lazy as _

from hall.web.forms import Form, set_choices
from tournament.models import User


class NewPasswordForm(Form):
    account = forms.ChoiceField(label=_("Whose password?"))
    password = forms.CharField(
        label=_("New password"),
        help_text=_("Eight characters or more."),
        max_length=200,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    signs_in = forms.BooleanField(label=_("Sign in to this account here"), required=False)

    def __init__(self, data: Any, *, signs_in: bool) -> None:
        super().__init__(data, initial={"signs_in": signs_in})
        real = User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)  # not an import's own
        accounts = real.order_by("-creates_events", "pk").values_list("email", "name")
        set_choices(self.fields["account"], [(email, f"{name} ({email})") for email, name in accounts])


class RestoreForm(Form):
    """What the preview showed: which backup, and the state of what it would replace."""

    key = forms.RegexField(r"^[0-9a-f]{16}\Z", max_length=16, widget=forms.HiddenInput)
    seen = forms.CharField(max_length=64, widget=forms.HiddenInput)
