from django import forms
from django.contrib.auth.forms import AuthenticationForm

from hall.forms.base import Form


class SignInForm(AuthenticationForm):
    username = forms.CharField(label="E-mail address", widget=forms.EmailInput({"autocomplete": "username"}))
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That e-mail address and password do not match an account."
    }


class AccountForm(Form):
    name = forms.CharField(label="Your name", max_length=80, widget=forms.TextInput({"autocomplete": "name"}))
    email = forms.EmailField(
        label="E-mail address",
        max_length=254,
        help_text="You sign in with it. Nothing is sent to it.",
        widget=forms.EmailInput({"autocomplete": "username"}),
    )
    password = forms.CharField(
        max_length=200,
        strip=False,
        help_text="Eight characters or more.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class AddressForm(Form):
    email = forms.EmailField(label="E-mail address", max_length=254)
