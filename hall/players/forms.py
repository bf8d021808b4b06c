"""Forms about lasting players."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from hall.web.forms import EditForm, Form
from tournament.errors import Invalid
from tournament.models import Player


class DetailsForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=80, help_text=_("Seasons' public tables show it."))
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        required=False,
        help_text=_("Optional. Your link can be mailed to it, and it is offered when you sign up."),
    )
    is_public = forms.BooleanField(
        label=_("Anyone can see my events and games"),
        required=False,
        help_text=_("An unlisted event is shown without its name or your opponents'."),
    )

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data, initial={name: getattr(player, name) for name in self.base_fields})


class CorrectionForm(EditForm):
    """What the owner can change."""

    name = forms.CharField(label=_("Name"), max_length=80, help_text=_("Seasons' public tables show it."))
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        required=False,
        help_text=_("Their personal link can be mailed to it, so be sure that it is theirs."),
    )

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data, initial={"name": player.name, "email": player.email})


class AddressForm(Form):
    email = forms.EmailField(label=_("The e-mail address that you signed up with"), max_length=254)


def marks_in(value: str, players: int) -> dict[UUID, str]:
    """Reads a button's or a choice's value: for each of so many players, their id, a colon and their mark."""
    try:
        marks = {UUID(id_): mark for id_, _colon, mark in (one.partition(":") for one in value.split())}
    except ValueError:
        marks = {}
    if len(marks) != players:
        raise Invalid(gettext("That form was not complete. Reload the page and try again."))
    return marks
