"""Set-up's sections on the tables, and on what phones offer there."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from hall.setup.sections import NamedBoxesSection, SetupSection
from rulepacks.pack import Pack
from tournament.models import Event, Table


class TablesSection(NamedBoxesSection):
    title = _("Tables")
    hint = _("They are numbered from 1, and nobody sits at one twice if that can be helped.")

    table_count = forms.IntegerField(
        label=_("Tables in the hall"),
        min_value=1,
        max_value=Table.MOST,
        required=False,
        help_text=_("You are warned if a draw needs more."),
    )

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return not event.pack.league.is_on or event.table_count is not None


class PhonesSection(SetupSection):
    title = _("Phones at the table")
    hint = _(
        "Only the result sheet is ever needed, and staff can enter that. "
        "A player with no phone holds nobody up."
    )

    muster_by_phone = forms.BooleanField(
        label=_("Muster by phone"),
        help_text=_("Sealed and timed. Any table can still use cards."),
        required=False,
    )
    muster_minutes = forms.IntegerField(label=_("Minutes to muster"), min_value=1, max_value=60)
    live_scoring = forms.BooleanField(
        label=_("Offer live scoring"), help_text=_("A score card that fills in the sheet."), required=False
    )
    judge_calls = forms.BooleanField(label=_("Players can call a judge"), required=False)
    spectator_reports = forms.BooleanField(label=_("Spectators can report a table"), required=False)
    warn_at_minutes = forms.RegexField(
        r"^\d{1,3}([ ,]+\d{1,3}){0,5}$",
        label=_("Warn with this many minutes left"),
        help_text=_("Such as: 15, 5"),
        error_messages={"invalid": _("Give up to six numbers of minutes, such as: 15, 5")},
        max_length=60,
        required=False,
        strip=True,
    )

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        super().__init__(event, draft, data, files)
        if draft.doubles or not draft.roster.team:
            del self.fields["muster_by_phone"], self.fields["muster_minutes"]
        if not draft.live.lines:
            del self.fields["live_scoring"]

    def applies(self, name: str) -> bool:
        return name != "warn_at_minutes" or not self.event.pack.league.is_on

    @property
    def is_folded(self) -> bool:
        return not self.draft.roster.team

    def stored(self) -> dict[str, Any]:
        table = self.event.pack.table
        return table.model_dump() | {"warn_at_minutes": ", ".join(map(str, table.warn_at_minutes))}

    def clean_warn_at_minutes(self) -> list[int]:
        minutes = {int(word) for word in self.cleaned_data["warn_at_minutes"].replace(",", " ").split()}
        return sorted(minutes - {0}, reverse=True)

    def changes(self) -> dict[str, Any]:
        return {f"table.{key}": value for key, value in self.cleaned_data.items()}
