"""Set-up's section on a league."""

from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from hall.setup.sections import SetupSection
from hall.web.forms import Text
from pairing.services.league_rounds import set_dates
from rulepacks.labels import choices_of, label_of
from rulepacks.league_rules import MOST_GAMES, LeagueRules
from rulepacks.pack import Pack
from tournament.access import Actor
from tournament.models import Criterion, Event, RankingPart
from tournament.services.criteria import CriterionDetails, save_criterion
from tournament.services.soft_rankings import RankingDetails, save_ranking

_KEYS = ("games", "best_games", "most_meetings", "shows_rankings")
_MOST_PAINTING_POINTS = 100


def _day(label: Text) -> forms.DateField:
    unlikely = _("Check the year.")
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        validators=[
            MinValueValidator(date(2000, 1, 1), unlikely),
            MaxValueValidator(date(2999, 1, 1), unlikely),
        ],
    )


def _games(help_text: Text) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MOST_GAMES, required=False, help_text=help_text)


def _give_painting_points(event: Event, by: Actor) -> None:
    details = CriterionDetails(str(_("Painting points")), Criterion.GivenBy.STAFF, _MOST_PAINTING_POINTS)
    painting = save_criterion(event, details, by=by)
    parts: list[tuple[str | int, Decimal]] = [("points", Decimal(1)), (painting.pk, Decimal(1))]
    save_ranking(event, RankingDetails(str(_("Games and painting")), parts, [RankingPart.PLACE]), by=by)


class LeagueSection(SetupSection):
    title = _("League")
    hint = _("A round with no points limit keeps the one before it. To play in groups, use Pods below.")
    template = "leagues/_section.html"
    follows_draft = True

    league__games = forms.ChoiceField(choices=lambda: choices_of(LeagueRules, "games").items())
    league__best_games = _games(_("If empty, every game counts."))
    league__most_meetings = _games(_("If empty, there is no cap."))
    league__shows_rankings = forms.BooleanField(
        required=False,
        help_text=_("Otherwise at the end. What players mark or vote on always waits until then."),
    )

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        self.numbers = range(1, (draft.first_stage.rounds or 0) + 1)
        super().__init__(event, draft, data, files)
        for key in _KEYS:
            self.fields[f"league__{key}"].label = label_of(LeagueRules, key)
        if not event.criteria.exists():
            self.fields["painting"] = forms.BooleanField(
                label=_("Give painting points"),
                help_text=_(
                    "Staff keep each player's total, and a ranking adds it to their points from games."
                ),
                required=False,
            )
            self.order_fields(["painting"])
        for n in self.numbers:
            self.fields[f"starts_{n}"] = _day(_("Round {number}: first day").format(number=n))
            self.fields[f"ends_{n}"] = _day(_("Round {number}: last day").format(number=n))
            self.fields[f"limit_{n}"] = forms.IntegerField(
                label=_("Round {number}: points limit").format(number=n),
                min_value=1,
                max_value=100_000,
                required=False,
            )

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return event.pack.league.is_on

    def applies(self, name: str) -> bool:
        games = str(self["league__games"].value())
        only_if = {"league__best_games": games != "drawn", "league__most_meetings": games == "free"}
        return only_if.get(name, True)

    def boxes(self) -> list[forms.BoundField]:
        return [bound for bound in super().boxes() if not bound.name[-1].isdigit()]

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{box}_{n}"] for box in ("starts", "ends", "limit")] for n in self.numbers]

    def stored(self) -> dict[str, Any]:
        league = self.event.pack.league
        stored = {f"league__{key}": getattr(league, key) for key in _KEYS}
        stored |= {f"limit_{n}": limit for n, limit in enumerate(league.points_limits, 1)}
        for each in self.event.round_dates.all():
            stored |= {f"starts_{each.number}": each.starts_on, f"ends_{each.number}": each.ends_on}
        return stored

    def clean(self) -> None:
        limits = self._typed_limits()
        if limits and not (limits[0] or self.draft.points_limit) and not self.errors:
            self.add_error("limit_1", _("Give round 1 a limit too."))

    def _typed_limits(self) -> list[int | None]:
        limits = [self.cleaned_data.get(f"limit_{n}") for n in self.numbers]
        while limits and not limits[-1]:
            limits.pop()
        return limits

    def changes(self) -> dict[str, Any]:
        limits = [self.draft.points_limit]
        for limit in self._typed_limits():
            limits.append(limit or limits[-1])
        typed = {f"league.{key}": self.cleaned_data[f"league__{key}"] for key in _KEYS}
        return typed | {"league.points_limits": limits[1:]}

    def save(self, by: Actor) -> None:
        if self.event.pack.league.is_on:
            typed = self.cleaned_data
            if typed.get("painting"):
                _give_painting_points(self.event, by)
            set_dates(
                self.event, {n: (typed[f"starts_{n}"], typed[f"ends_{n}"]) for n in self.numbers}, by=by
            )
