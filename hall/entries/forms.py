"""Forms for signing up, editing an entry and entering a return code."""

from dataclasses import fields, replace
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from hall.entries.answers import AnswersForm
from hall.players.returning import Returning
from hall.web.forms import EditForm, Form, Text, set_choices, set_queryset, suggest
from tournament.keys import new_key
from tournament.models import Entry, Event, Flight, Table, User
from tournament.queries.questions import answers_of
from tournament.queries.sign_up import flights_open_to_sign_up
from tournament.services.entries import EntryDetails, Partner
from tournament.services.teams import LONGEST_NAME

_PARTNER_BOXES = ("partner", "partner_faction", "partner_email")


class ReturnCodeForm(Form):
    code = forms.CharField(
        label=_("Your return code"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class _EntryForm(AnswersForm):
    name = forms.CharField(label=_("Name"), max_length=80)
    faction = forms.CharField(label=_("Faction"), max_length=80, required=False)
    club = forms.CharField(label=_("Club"), max_length=80, required=False)
    email = forms.EmailField(label=_("E-mail address"), max_length=254, required=False)
    flight = forms.ModelChoiceField(
        Flight.objects.none(), label=_("Flight"), required=False, empty_label=_("The next to be drawn")
    )
    side = forms.TypedChoiceField(label=_("Side"), coerce=int, empty_value=None, required=False)

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if flights := event.flights.all():
            set_queryset(self._flight, flights)
        else:
            del self.fields["flight"]
        if sides := event.pack.pairing.sides:
            set_choices(self.fields["side"], [("", _("Either side")), *enumerate(sides, 1)])
        else:
            del self.fields["side"]
        suggest(self.fields["faction"], event.pack.factions)

    def details(self) -> EntryDetails:
        typed = {field.name for field in fields(EntryDetails)} & self.cleaned_data.keys()
        blank = EntryDetails(name="")  # a pair has no box for its name
        return replace(blank, **{name: self.cleaned_data[name] for name in typed})

    @property
    def _flight(self) -> "forms.ModelChoiceField[Flight]":
        field = self.fields["flight"]
        assert isinstance(field, forms.ModelChoiceField)
        return field


class _NewEntryForm(_EntryForm):
    request_id = forms.CharField(max_length=128, initial=new_key, widget=forms.HiddenInput)

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(event, *args, **kwargs)
        self.fields["email"].help_text = _about_address()
        if event.pack.doubles:
            self.fields |= {
                "partner": forms.CharField(label=_("Partner's name"), max_length=80, required=False),
                "partner_faction": forms.CharField(
                    label=_("Partner's faction"), max_length=80, required=False
                ),
                "partner_email": forms.EmailField(
                    label=_("Partner's e-mail address"),
                    max_length=254,
                    required=False,
                    help_text=_("Optional."),
                ),
            }
            suggest(self.fields["partner_faction"], event.pack.factions)
            self.order_fields(["name", "faction", "email", *_PARTNER_BOXES])

    def details(self) -> EntryDetails:
        typed = [self.cleaned_data.get(name, "") for name in _PARTNER_BOXES]
        return replace(super().details(), partner=Partner(*typed) if any(typed) else None)


def _about_address() -> Text:
    if settings.SENDS_MAIL:
        return _("Optional. The private link and any reminders are sent to it; only staff see it.")
    return _("Optional. It lets the organiser write about this event; only staff see it.")


def _when_a_name_is_public(event: Event) -> str:
    if event.entrants_public:
        return gettext("As it should appear in the list of players, which is public.")
    if event.pack.league.is_on:
        return gettext("As it should appear in the standings. It is public once you take part in a round.")
    if event.pack.team_size:
        return gettext(
            "As it should appear in pairings and standings. It is public from your team's first match."
        )
    return gettext("As it should appear in pairings and standings. It is public from your first game.")


class SignUpForm(_NewEntryForm):
    def __init__(
        self, event: Event, data: Any, *, founds_team: bool = True, returning: Returning | None = None
    ) -> None:
        super().__init__(event, data, initial=returning.initial(event) if returning else None)
        self.returning = returning
        if returning:
            self.fields["name"].widget = forms.HiddenInput()  # or a friend would type theirs over it
            self.fields["player"] = forms.UUIDField(widget=forms.HiddenInput)
        if event.pack.team_size and founds_team:
            self.fields["team_name"] = forms.CharField(
                label=_("Team name"),
                max_length=LONGEST_NAME,
                required=False,
                help_text=_(
                    "For captains: you get a link to send your players. If your captain has signed up, use "
                    "their link instead. With no team yet, leave it empty."
                ),
            )
            self.order_fields(["team_name"])
        self.ask(event, by_staff=False)
        self.fields["email"].widget.attrs["autocomplete"] = "email"
        self.fields["name"].widget.attrs["autocomplete"] = "name"
        self.fields["name"].help_text = _when_a_name_is_public(event)
        self.fields["club"].help_text = _("Optional.")
        self.fields["faction"].required = bool(event.pack.factions) or (
            bool(event.pack.team_size) and event.pack.teams.different_factions
        )
        if event.pack.doubles:
            self.fields["partner"].required = True
            self.fields["partner"].help_text = _("One of you signs up for both. You get a link to give them.")
            self.fields["partner_faction"].required = self.fields["faction"].required
        if "side" in self.fields:
            self.fields["side"].required = True
            set_choices(
                self.fields["side"], [("", _("Choose a side")), *enumerate(event.pack.pairing.sides, 1)]
            )
        if "flight" in self.fields:
            self._flight.required, self._flight.empty_label = True, _("Choose when you play")
            still_open = [flight.pk for flight in flights_open_to_sign_up(event)]
            set_queryset(self._flight, event.flights.filter(pk__in=still_open))


class WalkInForm(_NewEntryForm):
    checked_in = forms.BooleanField(label=_("Check in now"), required=False, initial=True)
    spare = forms.BooleanField(
        label=_("Spare player"), required=False, help_text=_("Plays the odd one out, and is never ranked.")
    )

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(event, *args, **kwargs)
        self.ask(event, by_staff=True)
        if event.pack.doubles:
            self.fields["partner"].help_text = _("Only a spare can come alone.")


class OwnDetailsForm(EditForm, AnswersForm):
    email = forms.EmailField(label=_("E-mail address"), max_length=254, required=False)

    def __init__(self, entry: Entry, data: Any) -> None:
        super().__init__(data, initial={"email": entry.email})
        self.fields["email"].help_text = _about_address()
        self.ask(entry.event, answers_of(entry), by_staff=False)


class EditEntryForm(EditForm, _EntryForm):
    fixed_table = forms.IntegerField(
        label=_("Fixed table"),
        min_value=1,
        max_value=Table.MOST,
        required=False,
        help_text=_("For a player who needs to stay at one table."),
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        min_value=1,
        max_value=Entry.MOST_SEEDS,
        required=False,
        help_text=_("For round 1. The best is 1."),
    )
    user = forms.ModelChoiceField(
        User.objects.none(),
        label=_("Also on the staff as"),
        required=False,
        empty_label=_("Not staff"),
        help_text=_("Staff cannot enter the result of a game that they play in."),
    )

    def __init__(self, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(event, *args, **kwargs)
        set_queryset(self.fields["user"], User.objects.filter(posts__event=event))
        if not event.pack.pairing.uses_seeds:
            del self.fields["seed"]

    def keep_only_boxes_of(self, entry: Entry) -> None:
        """In doubles, a member has the boxes that are one person's, and the pair has the rest."""
        if entry.is_pair or entry.pair_id:
            personal = {"name", "faction", "email", "user"}
            self.fields = {
                name: box for name, box in self.fields.items() if (name in personal) != entry.is_pair
            }
