"""Set-up's sections on each round's mission, the missions' maps, and the terrain."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from hall.packs.sections import MissionsSection
from hall.rounds.number_lists import NotAmongThem, read_numbers
from hall.setup.sections import SetupSection
from hall.web.pictures import PictureField
from rulepacks.pack import Pack
from rulepacks.table_rules import LONGEST_TERRAIN, names_now
from rulepacks.words import spans
from tournament.access import Actor
from tournament.keys import digest
from tournament.models import Event, Stage, Table
from tournament.queries.missions import planned_rounds, published_missions, scheduled
from tournament.round_names import planned_round_name
from tournament.services.schedule import set_map, set_schedule


class _MissionsSection(SetupSection):
    """A section about the missions that are listed above it, any of which may be being renamed."""

    follows_draft = True

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        is_edited = draft.missions != event.pack.missions
        were = MissionsSection(event, draft, data).were if is_edited else []
        now = names_now(event.pack.missions, draft.missions, were)
        stored = {new: old for old, new in now.items() if new}
        # By the name that each is stored under, which does not change while the page is open.
        self.missions = {stored.get(each.name, each.name): each.name for each in draft.missions}
        super().__init__(event, draft, data, files)


class _MissionChoice(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        """A mission that has just been taken off the list leaves its round open."""
        return str(value) if self.valid_value(value) else ""


class ScheduleSection(_MissionsSection):
    title = _("Each round's mission")
    hint = _("A round is published with its mission from here, unless you pick another then.")
    template = "missions/_schedule_section.html"

    schedule_public = forms.BooleanField(
        label=_("Public beforehand"),
        help_text=_("On players' phones and in the printed event pack."),
        required=False,
    )

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        self._planned, published = scheduled(event), published_missions(event)
        rounds = {*planned_rounds(event, draft), *self._planned} - published.keys()
        self._rounds = {f"mission_{stage}_{number}": (stage, number) for stage, number in sorted(rounds)}
        super().__init__(event, draft, data, files)
        for name, (stage, number) in self._rounds.items():
            self.fields[name] = _MissionChoice(
                label=planned_round_name(draft, number, is_final=stage == Stage.FINAL),
                choices=[("", _("Pick it on the day")), *self.missions.items()],
                required=False,
            )

    def stored(self) -> dict[str, Any]:
        missions = {name: self._planned.get(key, "") for name, key in self._rounds.items()}
        return missions | {"schedule_public": self.event.schedule_public}

    def save(self, by: Actor) -> None:
        typed = self.cleaned_data
        missions = {key: self.missions.get(typed[name], "") for name, key in self._rounds.items()}
        if self.has_changed():
            set_schedule(self.event, missions, is_public=typed["schedule_public"], by=by)


class MapsSection(_MissionsSection):
    title = _("Maps")
    hint = _("A picture for each mission, which players see with its briefing. Anyone can open it.")
    template = "missions/_maps_section.html"

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        super().__init__(event, draft, data, files)
        maps = dict(event.maps.values_list("mission", "pk"))
        self.rows: list[tuple[str, str, int | None]] = []  # each mission, its box, and the map that it has
        for stored, name in self.missions.items():
            box, map_id = f"map_{digest(stored)[:12]}", maps.get(stored)
            self.fields[box] = PictureField(label=name)
            if map_id:
                self.fields[f"remove_map_{map_id}"] = forms.BooleanField(label=_("Remove it"), required=False)
            self.rows.append((name, box, map_id))

    @property
    def is_folded(self) -> bool:
        return not any(map_id for _name, _box, map_id in self.rows)

    def save(self, by: Actor) -> None:
        for name, box, map_id in self.rows:
            if (picture := self.cleaned_data[box]) or self.cleaned_data.get(f"remove_map_{map_id}"):
                set_map(self.event, name, picture, by=by)


class TerrainSection(SetupSection):
    title = _("Terrain")
    hint = _(
        "Each table's is shown with the pairings, and players are spared a repeat where that is possible."
    )
    template = "missions/_terrain_section.html"

    table__terrain = forms.CharField(
        label=_("Types or layouts of terrain"),
        help_text=_(
            "One to a line, such as “Ruins: 1-4, 9”. Those without numbers take the other tables in turn."
        ),
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return not event.pack.league.is_on or bool(event.pack.table.terrain)

    @property
    def is_folded(self) -> bool:
        return not self.event.pack.table.terrain

    def stored(self) -> dict[str, Any]:
        terrain = self.event.pack.table.terrain
        lines = (f"{each.name}: {spans(each.tables)}" if each.tables else each.name for each in terrain)
        return {"table__terrain": "\n".join(lines)}

    def clean_table__terrain(self) -> list[dict[str, Any]]:
        if self.cleaned_data["table__terrain"].splitlines() == self.initial["table__terrain"].splitlines():
            return [each.model_dump() for each in self.event.pack.table.terrain]
        return [
            _terrain(line.strip())
            for line in self.cleaned_data["table__terrain"].splitlines()
            if line.strip()
        ]

    def changes(self) -> dict[str, Any]:
        return {"table.terrain": self.cleaned_data["table__terrain"]}


def _terrain(line: str) -> dict[str, Any]:
    """A typed line. A colon belongs to the name unless numbers follow it, as in “Layout 1: Crucible”."""
    name, _colon, numbers = line.rpartition(":")
    numbers = re.sub(r"\btables?\b|\band\b|&", ",", numbers, flags=re.IGNORECASE)
    if not name.strip() or not re.match(r"[\s,]*([0-9]|$)", numbers):
        name, numbers = line, ""
    if len(name.strip()) > LONGEST_TERRAIN:
        why = _("“{name}…” is too long for the projector. Use {most} letters at most.")
        raise forms.ValidationError(why.format(name=name[:20], most=LONGEST_TERRAIN))
    try:
        return {"name": name.strip(), "tables": read_numbers(numbers, Table.MOST)}
    except NotAmongThem as part:
        why = _("{name}: “{part}” is not a table. Write them like 1-4, 9.")
        raise forms.ValidationError(why.format(name=name, part=part)) from None
