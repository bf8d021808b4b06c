"""Forms over parts of an event's rule pack."""

import re
from functools import reduce
from typing import Any, ClassVar

from django import forms

from hall.forms.base import EntryChoice, PlayersForm, RulesForm
from pairing.models import Arrangement
from rulepacks.pack import Pack
from rulepacks.stage_rules import MOST_ROUNDS
from tournament.models import Entry


class _PackKeysForm(RulesForm):
    """Each field is named for its pack key, with ``__`` for the dot."""

    def __init__(self, pack: Pack, data: Any) -> None:
        initial = {name: reduce(getattr, name.split("__"), pack) for name in self.base_fields}
        super().__init__(data, initial=initial)

    def changes(self) -> dict[str, Any]:
        return {name.replace("__", "."): value for name, value in self.cleaned_data.items()}


def _rounds(label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=1, max_value=MOST_ROUNDS, required=False, help_text=help_text
    )


def _pod_size(label: str, help_text: str, *, required: bool) -> forms.IntegerField:
    errors = {"step_size": "A pod holds an even number of players."}
    return forms.IntegerField(
        label=label,
        min_value=4,
        max_value=64,
        step_size=2,
        required=required,
        help_text=help_text,
        error_messages=errors,
    )


class FormatForm(_PackKeysForm):
    STYLES: ClassVar = [
        ("pods", "Pods by seed: the best seeds play for the title"),
        ("one_group", "One group: first seed against last, then by points"),
        ("knockout", "Knockout: whoever loses is out"),
    ]

    points_limit = forms.IntegerField(min_value=1, max_value=100_000, required=False)
    round_minutes = forms.IntegerField(label="Minutes in a round", min_value=5, max_value=1440)
    break_minutes = forms.IntegerField(label="Minutes between rounds", min_value=0, max_value=1440)
    first_stage__pod_size = _pod_size("Pod size", "If empty, everyone plays in one field.", required=False)
    first_stage__rounds = _rounds("Rounds", "If empty, enough to leave one player unbeaten.")
    final_stage__cut = forms.IntegerField(
        label="Cut", min_value=0, max_value=256, help_text="How many go on; 0 for no cut."
    )
    final_stage__style = forms.ChoiceField(label="They play as", choices=STYLES)
    final_stage__pod_size = _pod_size("Size of the final's pods", "Only for pods by seed.", required=True)
    final_stage__rounds = _rounds(
        "Rounds of the final", "If empty, enough to leave one unbeaten. Not for a knockout."
    )
    final_stage__carry_points = forms.BooleanField(
        label="Carry points and tie-breaks into the final", required=False
    )


class RoundNumbers(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[int]:
        numbers: set[int] = set()
        for part in re.findall(r"[^,;\s]+", re.sub(r"\s*[-–]\s*", "-", super().clean(value))):
            span = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", part)
            if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= MOST_ROUNDS:
                raise forms.ValidationError(f"“{part}” is not a round. Write them like 1, 2 or 1-3.")
            numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(numbers)


class PreferencesForm(_PackKeysForm):
    pairing__avoid_club_in = RoundNumbers(
        label="Keep clubmates apart in rounds", max_length=120, required=False, help_text="Such as 1, or 1-3."
    )
    pairing__avoid_faction_in = RoundNumbers(
        label="Keep equal factions apart in rounds", max_length=120, required=False
    )
    pairing__top_games_first = forms.BooleanField(
        label="Put the top games on the lowest tables", required=False
    )


class RankingForm(RulesForm):
    def __init__(self, pack: Pack, data: Any) -> None:
        super().__init__(data, initial={f"by_{place}": key for place, key in enumerate(pack.ranking, 1)})
        menu = list(pack.tiebreak_menu.items())
        for place in range(1, min(len(menu), max(8, len(pack.ranking) + 2)) + 1):
            label, choices = (
                ("Rank by", menu) if place == 1 else (f"Tie-break {place - 1}", [("", "None"), *menu])
            )
            self.fields[f"by_{place}"] = forms.ChoiceField(label=label, choices=choices, required=place == 1)

    def changes(self) -> dict[str, Any]:
        return {"ranking": [key for key in self.cleaned_data.values() if key]}


class ArrangementForm(PlayersForm):
    kind = forms.ChoiceField(label="Arrange", choices=Arrangement.Kind.choices)
    a = EntryChoice(label="Player")
    b = EntryChoice(label="Other player", required=False, help_text="Not needed for a bye.")


class SettleTieForm(PlayersForm):
    first = EntryChoice(label="First")
    second = EntryChoice(label="Second")
    third = EntryChoice(label="Third", required=False)
    fourth = EntryChoice(label="Fourth", required=False)
    note = forms.CharField(
        label="How it was decided", max_length=300, help_text="This goes into the public log."
    )

    def best_first(self) -> list[Entry]:
        return [value for value in self.cleaned_data.values() if isinstance(value, Entry)]
