"""Stages, their pods, who is in each pod, and its rounds."""

from django.db import models
from django.utils.translation import gettext as _

from tournament.models.entries import Entry
from tournament.models.events import Event
from tournament.models.teams import Team
from tournament.models.timetable import Flight
from tournament.models.voiding import Voidable, unique_unless_void
from tournament.round_names import round_name


class Stage(Voidable):
    FIRST, FINAL = 1, 2

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    round_count = models.PositiveSmallIntegerField()
    entrants = models.PositiveIntegerField()  # when its pods were formed; latecomers change no plan
    is_knockout = models.BooleanField(default=False)
    has_pods = models.BooleanField(default=False)  # otherwise its one pod is the whole field
    basis = models.CharField(max_length=64)  # digest of what its newest pods were formed from

    class Meta:
        constraints = [unique_unless_void("event", "number", name="one_stage_per_number")]

    def __str__(self) -> str:
        return _("Final stage") if self.is_final else _("First stage")

    @property
    def is_final(self) -> bool:
        return self.number == Stage.FINAL

    @property
    def names_its_pods(self) -> bool:
        """Whether a pod's name says anything. The one pod of a plain first stage is just everyone."""
        return self.has_pods or self.is_final

    def round_name(self, number: int) -> str:
        knockout_rounds = self.round_count if self.is_knockout else 0
        return round_name(number, is_final=self.is_final, knockout_rounds=knockout_rounds)


class Pod(Voidable):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="pods")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=40)
    flight = models.ForeignKey(Flight, models.SET_NULL, null=True, related_name="pods")
    most_rounds = models.PositiveSmallIntegerField(null=True)  # a small pod of a final stops before a rematch
    tables = models.JSONField(default=list)  # the table numbers it keeps from round to round

    class Meta:
        constraints = [unique_unless_void("stage", "number", name="one_pod_per_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def round_count(self) -> int:
        return min(self.stage.round_count, self.most_rounds or self.stage.round_count)


class Membership(models.Model):
    """A place in a pod: a player's or, in a team event, a team's."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="memberships")
    pod = models.ForeignKey(Pod, models.CASCADE, related_name="memberships")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="memberships")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="memberships")
    seed = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry"], name="one_pod_per_stage"),
            models.UniqueConstraint(fields=["stage", "team"], name="one_pod_per_stage_for_a_team"),
            models.CheckConstraint(
                condition=models.Q(entry__isnull=True) ^ models.Q(team__isnull=True),
                name="a_player_or_a_team",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entry or self.team} in {self.pod}"


class Round(Voidable):
    class State(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"
        FINISHED = "finished"
        WITHDRAWN = "withdrawn"

    SHOWN = (State.PUBLISHED, State.FINISHED)

    pod = models.ForeignKey(Pod, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=12, choices=State, default=State.DRAFT)
    mission = models.CharField(max_length=120, blank=True)
    rolls = models.JSONField(default=dict)  # what was rolled for its mission, once
    clock_ends_at = models.DateTimeField(null=True)
    clock_paused_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [unique_unless_void("pod", "number", name="one_round_per_number")]

    def __str__(self) -> str:
        """Its name, or its pod and number where other pods may play a round of that name."""
        stage = self.pod.stage
        if stage.has_pods:
            return _("{pod}, round {number}").format(pod=self.pod, number=self.number)
        return self.name

    @property
    def name(self) -> str:
        return self.pod.stage.round_name(self.number)

    @property
    def clock_reading(self) -> str:
        """Its clock's end as text. A page sends it back, to say which end time is to be moved."""
        return str(self.clock_ends_at.timestamp()) if self.clock_ends_at else ""

    @property
    def is_draft(self) -> bool:
        return self.state == Round.State.DRAFT

    @property
    def is_playing(self) -> bool:
        return self.state == Round.State.PUBLISHED
