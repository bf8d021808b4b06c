"""Set-up's sections on teams."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from hall.packs.forms import PackSection
from hall.setup.sections import SetupSection
from rulepacks.pack import Pack
from rulepacks.words import count
from tournament.access import Actor
from tournament.models import Event
from tournament.services.change import changing
from tournament.services.waiting_list import fill_places

_FEWEST_BOXES, _SPARE_BOXES = 6, 1


class TeamsSection(PackSection):
    """In a singles event it is folded, and holds only what would make it one for teams or doubles."""

    title = _("Teams or doubles")
    keys = ("teams",)

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        super().__init__(event, draft, data, files)
        group = self.shown_group
        has_teams = bool(group.boxes["size"].bound.value())
        for key, part in group.parts.items():
            # ``twenty_nil`` acts only as a size is chosen, and ``ranking`` has a section of its own.
            if key in ("twenty_nil", "ranking") or not (
                has_teams or key in ("size", "doubles", "doubles_limit")
            ):
                part.applies, part.instead = False, part.stored

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return not event.pack.league.is_on

    @property
    def is_folded(self) -> bool:
        return not (self.event.pack.team_size or self.event.pack.doubles)

    def save(self, by: Actor) -> None:
        if self.has_changed():
            with changing(self.event, by) as change:
                fill_places(change)  # the same places hold more teams of a smaller size

    def remark(self) -> str:
        if not (self.event.pack.team_size and self.event.capacity and self.has_changed()):
            return ""
        return _("Its {places} places hold {teams}.").format(
            places=self.event.capacity, teams=count(self.event.team_places or 0, "team")
        )


class TeamRankingSection(SetupSection):
    title = _("Teams' tie-breaks")
    hint = _("Each is tried only among teams that are level on all before it. Players have their own, below.")
    has_positional_fields = True

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        super().__init__(event, draft, data, files)
        menu = list(event.pack.team_tiebreak_menu.items())
        self.fields["teams_by_1"] = forms.ChoiceField(label=_("Rank teams by"), choices=menu)
        for place in range(1, max(_FEWEST_BOXES, len(event.pack.teams.ranking) + _SPARE_BOXES)):
            self.fields[f"teams_by_{place + 1}"] = forms.ChoiceField(
                label=_("Teams' tie-break {number}").format(number=place),
                choices=[("", _("None")), *menu],
                required=False,
            )

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return bool(event.pack.team_size)

    def stored(self) -> dict[str, Any]:
        return {f"teams_by_{place}": key for place, key in enumerate(self.event.pack.teams.ranking, 1)}

    def changes(self) -> dict[str, Any]:
        return {"teams.ranking": [key for key in self.cleaned_data.values() if key]}
