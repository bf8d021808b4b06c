"""Set-up's sections on the event itself: what and when it is, signing up, and rosters."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from hall.entries.desk_messages import too_many_players
from hall.setup.sections import NamedBoxesSection
from hall.web.forms import local_time, suggest
from rulepacks.pack import Pack
from tournament.models import Event
from tournament.services.entries import MOST_ENTRIES
from tournament.words import gettext_lazy as _


@cache
def _time_zones() -> list[str]:
    return sorted(available_timezones())


class TimeZoneField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=60, **options)
        suggest(self, _time_zones())

    def validate(self, value: str) -> None:
        if value not in _time_zones():
            raise forms.ValidationError(_("Choose a time zone from the list, such as Europe/London."))


def _players(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=2, max_value=MOST_ENTRIES, required=False, **options)


class DetailsSection(NamedBoxesSection):
    title = _("Name and date")

    name = forms.CharField(label=_("Event name"), max_length=120)
    starts_at = local_time(_("Round 1 starts"))
    time_zone = TimeZoneField(label=_("Time zone"), initial="UTC")
    listed = forms.BooleanField(
        label=_("List it on the home page"),
        required=False,
        help_text=_("Its link and its poster work either way."),
    )


class SignUpSection(NamedBoxesSection):
    title = _("Sign-up")

    capacity = _players(label=_("Places"), help_text=_("Later sign-ups join a waiting list."))
    expected_players = _players(
        label=_("Players expected"), help_text=_("Only for the plan of the day. It is no limit.")
    )
    sign_up_opens_at = local_time(_("Sign-up opens"), _("If empty, at once."))
    sign_up_closes_at = local_time(_("Sign-up closes"), _("If empty, when round 1 is published."))
    sign_up_open = forms.BooleanField(
        label=_("Players can sign themselves up"),
        required=False,
        help_text=_("Between those times. The desk can always add a player."),
    )
    entrants_public = forms.BooleanField(
        label=_("Anyone can see who has signed up"),
        required=False,
        help_text=_("Otherwise a name is public from its player's first game."),
    )
    self_check_in = forms.BooleanField(
        label=_("Players can check themselves in"),
        required=False,
        help_text=_("Turn it on when the doors open."),
    )

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        super().__init__(event, draft, data, files)
        if size := event.pack.team_size:
            self.fields["capacity"].help_text = _(
                "In players: each team takes {size}, and reserves none. Later teams join a waiting list."
            ).format(size=size)
        elif event.pack.doubles:
            self.fields["capacity"].help_text = _("In pairs. Later pairs join a waiting list.")
        elif event.pack.league.is_on:
            self.fields["entrants_public"].help_text = _("Otherwise a name is public from its first round.")

    def applies(self, name: str) -> bool:
        return name != "expected_players" or not self.event.pack.league.is_on

    def remark(self) -> str:
        return too_many_players(self.event)


class RostersSection(NamedBoxesSection):
    title = _("Rosters")

    points_limit = forms.IntegerField(min_value=1, max_value=100_000, required=False)
    roster_deadline = local_time(
        _("Roster deadline"), _("If empty, rosters lock when round 1 is published, or their flight's.")
    )
    rosters_public_at = local_time(
        _("Rosters become public"), _("If empty, once play has begun and every roster is locked.")
    )
    mails_reminders = forms.BooleanField(
        label=_("E-mail reminders of the deadline"),
        required=False,
        help_text=_("A week before, and again the day before, for a missing or returned roster."),
    )

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        super().__init__(event, draft, data, files)
        if event.pack.league.is_on:
            self.fields["points_limit"].help_text = _("Unless the rounds have their own, under Rounds.")
            self.fields["roster_deadline"].help_text = _(
                "For round 1. Otherwise a roster locks once its player has a confirmed game in the round."
            )
            self.fields["rosters_public_at"].help_text = _("If empty, once play has begun.")

    def applies(self, name: str) -> bool:
        return name != "mails_reminders" or settings.SENDS_MAIL
