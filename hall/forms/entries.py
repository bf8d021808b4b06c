from typing import Any

from django import forms

from hall.forms.base import Form, Suggesting
from tournament.keys import new_key
from tournament.models import Event, Table, User
from tournament.services.entries import EntryDetails


class _EntryForm(Form):
    name = forms.CharField(max_length=80)
    faction = forms.CharField(max_length=80, required=False)
    club = forms.CharField(max_length=80, required=False)

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["faction"].widget = Suggesting(list(event.pack.factions), {"maxlength": 80})

    def details(self) -> EntryDetails:
        return EntryDetails(*(self.cleaned_data[name] for name in ("name", "faction", "club")))


class SignUpForm(_EntryForm):
    request_id = forms.CharField(max_length=128, initial=new_key, widget=forms.HiddenInput)

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(event, *args, **kwargs)
        self.fields["name"].widget.attrs["autocomplete"] = "name"
        self.fields["name"].help_text = "As it should appear in pairings and standings, which are public."
        self.fields["faction"].required = bool(event.pack.factions)


class WalkInForm(_EntryForm):
    request_id = forms.CharField(max_length=128, initial=new_key, widget=forms.HiddenInput)
    checked_in = forms.BooleanField(label="Check in now", required=False, initial=True)
    spare = forms.BooleanField(
        label="Spare player", required=False, help_text="Plays the odd one out, and is never ranked."
    )


class EditEntryForm(_EntryForm):
    fixed_table = forms.IntegerField(
        min_value=1,
        max_value=Table.MOST,
        required=False,
        help_text="For a player who needs to stay at one table.",
    )
    user = forms.ModelChoiceField(
        User.objects.none(),
        label="Also on the staff as",
        required=False,
        empty_label="Not staff",
        help_text="Staff cannot enter the result of a game that they play in.",
    )

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(event, *args, **kwargs)
        staff = self.fields["user"]
        assert isinstance(staff, forms.ModelChoiceField)
        staff.queryset = User.objects.filter(posts__event=event)
