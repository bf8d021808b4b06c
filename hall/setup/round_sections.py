"""Set-up's sections on the rounds: how many and how long, pods, and the cut."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from hall.setup.sections import NamedBoxesSection
from hall.web.forms import Text
from rulepacks.labels import choices_of
from rulepacks.pack import Pack
from rulepacks.plan import plan_first_stage
from rulepacks.stage_rules import MOST_ROUNDS, FinalStage
from rulepacks.words import count
from tournament.models import Event
from tournament.queries.event_state import load_event_state


def _rounds(help_text: Text) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MOST_ROUNDS, required=False, help_text=help_text)


def _pod_size(help_text: Text, *, required: bool) -> forms.IntegerField:
    errors = {"step_size": _("A pod holds an even number of players.")}
    return forms.IntegerField(
        min_value=4,
        max_value=64,
        step_size=2,
        required=required,
        help_text=help_text,
        error_messages=errors,
    )


class RoundsSection(NamedBoxesSection):
    title = _("Rounds")

    first_stage__rounds = _rounds(_("If empty, enough to leave one player unbeaten."))
    round_minutes = forms.IntegerField(min_value=5, max_value=1440)
    break_minutes = forms.IntegerField(min_value=0, max_value=1440)

    def __init__(self, event: Event, draft: Pack, data: Any, files: Any = None) -> None:
        super().__init__(event, draft, data, files)
        if draft.league.is_on:
            self.fields["first_stage__rounds"].help_text = _("One for each month, say.")
        elif (players := load_event_state(event).field_size) > 1:
            suggested = plan_first_stage(draft.changed({"first_stage.rounds": None}), players).rounds
            self.fields["first_stage__rounds"].help_text = _(
                "For {field}, {suggested} are suggested. If empty, it follows the field."
            ).format(field=count(players, draft.competitor_noun), suggested=suggested)

    def applies(self, name: str) -> bool:
        return name == "first_stage__rounds" or not self.event.pack.league.is_on


class PodsSection(NamedBoxesSection):
    title = _("Pods")
    hint = _("Split the field into small groups, each of which plays at its own pace.")

    first_stage__pod_size = _pod_size(_("If empty, there are no pods."), required=False)

    @property
    def is_folded(self) -> bool:
        return not (self.event.pack.first_stage.pod_size or self.event.pack.league.is_round_robin)


class CutSection(NamedBoxesSection):
    title = _("A cut and a final")
    follows_draft = True

    final_stage__cut = forms.IntegerField(
        min_value=0, max_value=256, help_text=_("How many go on; 0 for no cut.")
    )
    final_stage__style = forms.ChoiceField(
        choices=lambda: choices_of(FinalStage, "style").items(),
        help_text=_(
            "In pods the best seeds play for the title. One group opens first seed against last, "
            "then goes by points. In a knockout whoever loses is out."
        ),
    )
    final_stage__pod_size = _pod_size("", required=True)
    final_stage__rounds = _rounds(_("If empty, enough to leave one unbeaten."))
    final_stage__carry_points = forms.BooleanField(required=False)

    @classmethod
    def is_for(cls, event: Event) -> bool:
        return not event.pack.league.is_on

    @property
    def is_folded(self) -> bool:
        return not self.event.pack.final_stage.cut

    def applies(self, name: str) -> bool:
        style = str(self["final_stage__style"].value())
        only_if = {"final_stage__pod_size": style == "pods", "final_stage__rounds": style != "knockout"}
        return only_if.get(name, True)
