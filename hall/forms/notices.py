"""Forms for announcements and awards."""

from django import forms
from django.utils.translation import gettext_lazy as _

from hall.forms.base import EntryChoice, Form, PlayersForm, Suggesting
from tournament.services.announcements import LONGEST


class AnnouncementForm(Form):
    text = forms.CharField(label=_("Announcement"), max_length=LONGEST, widget=forms.Textarea({"rows": 2}))


class AwardForm(PlayersForm):
    title = forms.CharField(
        label=_("Award"), max_length=60, widget=Suggesting([_("Best painted"), _("Most sporting")])
    )
    entry = EntryChoice(label=_("Goes to"))
