"""Forms for announcements and awards."""

from django import forms

from hall.forms.base import EntryChoice, Form, PlayersForm, Suggesting
from tournament.services.announcements import LONGEST


class AnnouncementForm(Form):
    text = forms.CharField(label="Announcement", max_length=LONGEST, widget=forms.Textarea({"rows": 2}))


class AwardForm(PlayersForm):
    title = forms.CharField(
        label="Award", max_length=60, widget=Suggesting(["Best painted", "Most sporting"])
    )
    entry = EntryChoice(label="Goes to")
