"""Forms for copying or deleting an event."""

from django import forms
from django.utils.translation import gettext_lazy as _

from hall.forms.base import Form


class CopyForm(Form):
    name = forms.CharField(label=_("Name of the copy"), max_length=120)


class DeleteForm(Form):
    typed_name = forms.CharField(label=_("Type the event's name to confirm"), max_length=200)
