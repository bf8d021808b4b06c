"""An event, with its staff, invitations and tables."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rulepacks.pack import Pack
from tournament.keys import new_key
from tournament.models.accounts import User
from tournament.models.fields import NameField

if TYPE_CHECKING:
    from tournament.models.entries import Entry


@lru_cache(maxsize=128)
def _parsed(pack_json: str) -> Pack:
    return Pack.model_validate_json(pack_json)


class _NotHidden(models.Manager["Event"]):
    def get_queryset(self) -> "models.QuerySet[Event]":
        return super().get_queryset().filter(clear_after__isnull=True)


class Event(models.Model):
    AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)  # a ``clear_after`` that has passed by any clock

    class State(models.TextChoices):
        REGISTRATION = "registration", gettext_lazy("Open for sign-up")
        RUNNING = "running", gettext_lazy("Being played")
        FINISHED = "finished", gettext_lazy("Finished")

    slug = models.SlugField(max_length=60, unique=True)
    identity = models.UUIDField(default=uuid4, db_index=True)  # an imported event keeps it; a copy does not
    # Whoever made or imported it. Its players are theirs.
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="own_events")
    name = NameField(max_length=120)
    state = models.CharField(max_length=12, choices=State, default=State.REGISTRATION)
    pack_json = models.TextField()  # the event's own copy, so that an upgrade never rescores it
    starts_at = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=60, default="UTC")
    expected_players = models.PositiveIntegerField(null=True, blank=True)
    capacity = models.PositiveIntegerField(null=True, blank=True)  # players; later sign-ups wait
    table_count = models.PositiveIntegerField(null=True, blank=True)  # in the hall
    listed = models.BooleanField(default=False)  # on the home page; its link works either way
    sign_up_open = models.BooleanField(default=True)  # the organiser's switch; round 1 closes sign-up anyway
    sign_up_opens_at = models.DateTimeField(null=True, blank=True)
    sign_up_closes_at = models.DateTimeField(null=True, blank=True)
    mails_reminders = models.BooleanField(default=False)  # before the roster deadline; a new event does
    entrants_public = models.BooleanField(default=False)  # whether strangers see who has signed up
    schedule_public = models.BooleanField(default=False)  # whether players see the missions of rounds to come
    self_check_in = models.BooleanField(default=False)
    roster_deadline = models.DateTimeField(null=True, blank=True)  # unset: each player's first draw
    rosters_public_at = models.DateTimeField(null=True, blank=True)  # unset: when round 1 is published
    ceremony = models.JSONField(null=True, blank=True)  # the slides shown so far, while one is under way
    version = models.PositiveIntegerField(default=0)
    standings_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    # While this is set the event is hidden: it is being imported, or has been deleted. An import keeps
    # putting it off, and once it passes, the event's rows are cleared away.
    clear_after = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[models.Manager["Event"]] = _NotHidden()
    with_hidden: ClassVar[models.Manager["Event"]] = models.Manager()

    def __str__(self) -> str:
        return self.name

    @property
    def pack(self) -> Pack:
        return _parsed(self.pack_json)

    @property
    def people(self) -> "models.QuerySet[Entry]":
        """Everyone who has a link and hands in a roster: its entries, but a pair's members for the pair."""
        return self.entries(manager="people").all()

    @property
    def state_in_words(self) -> str:
        if self.has_started or self.takes_sign_ups:
            return self.get_state_display()
        return _("Sign-up is not open yet") if self.sign_up_is_to_come else _("Sign-up is closed")

    @property
    def takes_sign_ups(self) -> bool:
        """Whether the organiser's switch and times allow it now. Round 1 closes sign-up anyway."""
        has_closed = self.sign_up_closes_at and self.sign_up_closes_at <= timezone.now()
        return self.sign_up_open and not (has_closed or self.sign_up_is_to_come)

    @property
    def sign_up_is_to_come(self) -> bool:
        return bool(self.sign_up_open and self.sign_up_opens_at and timezone.now() < self.sign_up_opens_at)

    @property
    def team_places(self) -> int | None:
        """How many teams its places hold. None with no limit, and in an event for single players."""
        return self.capacity // self.pack.team_size if self.capacity and self.pack.team_size else None

    @property
    def has_started(self) -> bool:
        return self.state != Event.State.REGISTRATION

    @property
    def is_finished(self) -> bool:
        return self.state == Event.State.FINISHED

    @property
    def is_in_ceremony(self) -> bool:
        return self.ceremony is not None


class Role(models.TextChoices):
    ORGANISER = "organiser", gettext_lazy("Organiser")
    JUDGE = "judge", gettext_lazy("Judge")
    SCOREKEEPER = "scorekeeper", gettext_lazy("Scorekeeper")


class Staff(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="staff")
    user = models.ForeignKey(User, models.CASCADE, related_name="posts")
    role = models.CharField(max_length=12, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_role_per_event")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class Invitation(models.Model):
    """A link that works once. With no event, it makes the installation's first organiser."""

    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=12, choices=Role)
    key = models.CharField(max_length=64, unique=True, default=new_key)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation for a {self.role}"


class Table(models.Model):
    """A table that is named or out of use. The others are plain numbers and need no row."""

    MOST = 9999

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    name = NameField(max_length=40, blank=True)
    out_of_use = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_table_per_number")]

    def __str__(self) -> str:
        return _("Table {number}").format(number=self.number)
