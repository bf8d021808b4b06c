"""Set-up's section on how rounds are paired."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from exchange.seed_lists import SeedList, seeds_in_file, seeds_in_text
from exchange.signups.grid import MOST_BYTES
from hall.rounds.number_lists import RoundNumbers
from hall.setup.sections import SetupSection
from hall.web.uploads import read_once
from rulepacks.errors import Refusal
from rulepacks.labels import choices_of, label_of
from rulepacks.pack import Pack
from rulepacks.stage_rules import MAKE_NO_BRACKETS, PairingRules
from rulepacks.words import count, is_among, listed
from tournament.access import Actor
from tournament.models import Event
from tournament.queries.ratings import seeds_by_rating
from tournament.services.seeds import set_seeds

_KEYS = ("within", "first_round", "avoid_club_in", "avoid_faction_in", "top_games_first")
_FEWEST_BOXES, _NAMED_STRANGERS = 3, 5


class PairingSection(SetupSection):
    title = _("Pairing")
    hint = _("Whatever you choose, nobody meets an opponent twice or sits out twice if that can be helped.")
    template = "rounds/_pairing_section.html"
    follows_draft = True

    pairing__within = forms.ChoiceField(choices=lambda: choices_of(PairingRules, "within").items())
    pairing__first_round = forms.ChoiceField(choices=lambda: choices_of(PairingRules, "first_round").items())
    seeds = forms.CharField(
        label=_("Seeds"),
        help_text=_("One player to a line, the best first or with numbers. Anyone left out comes last."),
        max_length=1_000_000,
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )
    seeds_file = forms.FileField(
        label=_("Or import the seeds"),
        help_text=_(
            "A spreadsheet of names, in order or with a column headed Seed or Rank. It replaces the list."
        ),
        required=False,
    )
    seeds_by_rating = forms.BooleanField(
        label=_("Or seed by rating"),
        help_text=_(
            "Saving replaces the list, from the organiser's other events of this game. Seeds are public."
        ),
        required=False,
    )
    has_sides = forms.BooleanField(label=_("One side plays another"), required=False)
    side_1 = forms.CharField(
        label=_("One side"), help_text=_("Such as Loyalist."), max_length=120, required=False
    )
    side_2 = forms.CharField(
        label=_("The other side"),
        help_text=_("Players choose as they sign up."),
        max_length=120,
        required=False,
    )
    pairing__avoid_club_in = RoundNumbers(
        max_length=120, required=False, help_text=_("Such as 1, or 1-3. Never at the cost of a bracket.")
    )
    pairing__avoid_faction_in = RoundNumbers(max_length=120, required=False)
    pairing__top_games_first = forms.BooleanField(required=False)

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return not event.pack.league.is_undrawn

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        self.by_names = [
            f"pair_by_{place}" for place in range(max(_FEWEST_BOXES, len(event.pack.pairing.by) + 1))
        ]
        self._read: SeedList | None = None
        super().__init__(event, draft, data, files)
        for key in _KEYS:
            self.fields[f"pairing__{key}"].label = label_of(PairingRules, key)
        menu, (first, *later) = draft.tiebreak_menu, self.by_names
        usual = _("As ranked: {tiebreak}").format(tiebreak=menu[_ranked_first(draft)])
        self.fields[first] = forms.ChoiceField(
            label=_("Brackets by"),
            choices=[("", usual), *(item for item in menu.items() if item[0] not in MAKE_NO_BRACKETS)],
            required=False,
        )
        for name in later:
            choices = [("", _("Nothing more")), *menu.items()]
            self.fields[name] = forms.ChoiceField(label=_("Then by"), choices=choices, required=False)

    def stored(self) -> dict[str, Any]:
        pack = self.event.pack
        first, *later = pack.pairing.by
        seeded = self.event.entries.exclude(seed=None).order_by("seed", "sign_up_number")
        return {
            **dict(zip(self.by_names, ["" if first == _ranked_first(pack) else first, *later], strict=False)),
            **{f"pairing__{key}": getattr(pack.pairing, key) for key in _KEYS},
            **{f"side_{number}": name for number, name in enumerate(pack.pairing.sides, 1)},
            "has_sides": bool(pack.pairing.sides),
            "seeds": "\n".join(f"{entry.seed}. {entry}" for entry in seeded),
        }

    def applies(self, name: str) -> bool:
        if name in self.by_names[2:]:
            return any(self[box].value() for box in self.by_names[self.by_names.index(name) - 1 :])
        if name.startswith("seeds"):
            return bool(self["pairing__first_round"].value() != "random")
        return bool(self["has_sides"].value()) if name.startswith("side_") else True

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed["has_sides"]:
            for name in ("side_1", "side_2"):
                if typed.get(name) == "":
                    self.add_error(name, _("Name both sides."))
            if typed.get("side_2") and is_among(typed["side_2"], [typed.get("side_1", "")]):
                self.add_error("side_2", _("Give the two sides different names."))
        box = "seeds_file" if typed.get("seeds_file") else "seeds"
        if typed.get("seeds_by_rating") and self.applies("seeds_by_rating"):
            self._read = SeedList(seeds_by_rating(self.event))
            if not self._read.seeds:
                self.add_error("seeds_by_rating", _("Nobody who has signed up has a rating in this game."))
        elif self.applies(box) and box in typed and (box == "seeds_file" or self._are_seeds_retyped()):
            try:
                self._read = self._read_seeds()
            except Refusal as refusal:
                self.add_error(box, str(refusal))

    def _are_seeds_retyped(self) -> bool:
        return bool(self.cleaned_data["seeds"].splitlines() != self.initial["seeds"].splitlines())

    def _read_seeds(self) -> SeedList:
        players = self.event.entries.filter(is_spare=False)
        if file := self.cleaned_data.get("seeds_file"):
            read = read_once(file, lambda: seeds_in_file(file.read(MOST_BYTES + 1), players))
            if not read.seeds:
                raise Refusal(_("This file gives no seed to anyone who has signed up."))
            return read
        read = seeds_in_text(self.cleaned_data["seeds"], players)
        if read.strangers:
            why = _("Nobody has signed up as {names}. Correct the spelling, or take them out.")
            raise Refusal(why.format(names=_some_of(read.strangers)))
        return read

    def changes(self) -> dict[str, Any]:
        typed = self.cleaned_data
        first, *later = (typed[name] for name in self.by_names)
        return {
            "pairing.by": list(dict.fromkeys(filter(None, (first or _ranked_first(self.draft), *later)))),
            "pairing.sides": [typed["side_1"], typed["side_2"]] if typed["has_sides"] else [],
            **{f"pairing.{key}": typed[f"pairing__{key}"] for key in _KEYS},
        }

    def save(self, by: Actor) -> None:
        if self._read:
            cleared: dict[UUID, int | None] = dict.fromkeys(self.event.entries.values_list("pk", flat=True))
            set_seeds(self.event, cleared | self._read.seeds, by=by)

    def remark(self) -> str:
        if not self._read:
            return ""
        seeded = _("Seeded {players}.").format(
            players=count(len(self._read.seeds), self.event.pack.entry_noun)
        )
        skipped = _("Skipped, as they have not signed up: {names}.").format(
            names=_some_of(self._read.strangers)
        )
        return f"{seeded} {skipped}" if self._read.strangers else seeded


def _ranked_first(pack: Pack) -> str:
    return "points" if pack.ranked_by[0] in MAKE_NO_BRACKETS else pack.ranked_by[0]


def _some_of(names: list[str]) -> str:
    named, more = [f"“{name}”" for name in names[:_NAMED_STRANGERS]], len(names) - _NAMED_STRANGERS
    return listed([*named, _("{number} more").format(number=more)] if more > 0 else named)
