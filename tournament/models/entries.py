"""Entries: the people who have signed up for an event."""

from functools import cached_property
from typing import ClassVar
from uuid import UUID, uuid4

from django.db import models

from rulepacks.words import isolated
from tournament.keys import new_key, new_lot
from tournament.models.accounts import User
from tournament.models.events import Event
from tournament.models.fields import NameField
from tournament.models.players import Player
from tournament.models.teams import Team
from tournament.models.timetable import Flight


class _WithoutMembers(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().filter(pair=None)


class _WithoutPairs(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().filter(is_pair=False)


class Entry(models.Model):
    """A player in one event. Their private link, which holds ``key``, stands in for an account.

    A pair in doubles takes three rows. The pair's is drawn, seated and ranked, under both names. Each
    member's holds what is one person's: a link, rosters, an address, answers and an account. ``objects`` and
    ``event.entries`` leave members out; ``people`` and ``event.people`` leave pairs out.
    """

    MOST_SEEDS = 999_999
    LONGEST_NAME = 80  # or faction
    NAMES_JOINED_BY, FACTIONS_JOINED_BY = " & ", " + "
    # A member's row repeats these from its pair's. ``Change.save`` keeps them equal.
    SHARED = ("status", "is_spare", "has_paid", "checked_in", "club", "version")

    class Status(models.TextChoices):
        ACTIVE = "active"
        WAITING = "waiting"
        DROPPED = "dropped"

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="entries")
    name = NameField(max_length=2 * LONGEST_NAME + len(NAMES_JOINED_BY))
    namesake = models.PositiveIntegerField(default=1)  # 2 for the second entry with this name
    folded_name = models.CharField(max_length=240)
    earlier_names = models.JSONField(default=list, blank=True)  # for matching an import, and for erasing
    sign_up_number = models.PositiveIntegerField(default=0)  # orders the entries and the waiting list
    faction = NameField(max_length=2 * LONGEST_NAME + len(FACTIONS_JOINED_BY), blank=True)
    club = NameField(max_length=80, blank=True)
    email = models.EmailField(blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    is_spare = models.BooleanField(default=False)
    flight = models.ForeignKey(Flight, models.SET_NULL, null=True, blank=True, related_name="entries")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="entries")
    board = models.PositiveSmallIntegerField(default=0)  # orders a team's players or a pair's, from 1
    is_pair = models.BooleanField(default=False)
    # Its index is the constraint below, which holds only members.
    pair = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, db_index=False, related_name="member_rows"
    )
    is_reserve = models.BooleanField(default=False)
    has_paid = models.BooleanField(default=False)
    checked_in = models.BooleanField(default=False)
    fixed_table = models.PositiveIntegerField(null=True, blank=True)
    side = models.PositiveSmallIntegerField(
        null=True, blank=True
    )  # 1 or 2, among the pack's ``pairing.sides``
    seed = models.PositiveIntegerField(null=True, blank=True)  # for round 1, where 1 is the best
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True)  # a member of staff who also plays
    key = models.CharField(max_length=64, unique=True, default=new_key)
    request_digest = models.CharField(max_length=64, blank=True)
    lot = models.BigIntegerField(default=new_lot)
    organiser_order = models.IntegerField(default=0)  # the organiser's own tie-break; higher ranks higher
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[_WithoutMembers] = _WithoutMembers()
    people: ClassVar[_WithoutPairs] = _WithoutPairs()
    with_members: ClassVar[models.Manager["Entry"]] = models.Manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["event", "folded_name", "namesake"], name="namesakes_told_apart"),
            models.UniqueConstraint(
                fields=["event", "request_digest"],
                condition=~models.Q(request_digest=""),
                name="one_entry_per_request",
            ),
            models.UniqueConstraint(fields=["event", "fixed_table"], name="one_entry_per_fixed_table"),
            models.UniqueConstraint(
                fields=["pair", "board"], condition=models.Q(pair__isnull=False), name="members_in_order"
            ),
            models.CheckConstraint(
                condition=models.Q(pair=None) | models.Q(is_pair=False, board__in=(1, 2)),
                name="two_people_to_a_pair",
            ),
            models.UniqueConstraint(fields=["event", "player"], name="one_entry_per_player"),
        ]

    def __str__(self) -> str:
        return self.told_apart(self.name, self.namesake)

    def __format__(self, spec: str) -> str:
        """As it stands in a sentence."""
        return format(isolated(str(self)), spec)

    @staticmethod
    def told_apart(name: str, namesake: int) -> str:
        return name if namesake == 1 else f"{name} ({namesake})"

    @property
    def seated(self) -> "Entry":
        """The entry that takes a seat: a member's pair, or else this one."""
        return self.pair or self

    @property
    def seated_id(self) -> UUID:
        return self.pair_id or self.pk

    @cached_property
    def members(self) -> list["Entry"]:
        """A pair's two people, of whom the first signed it up. Any other entry has none."""
        return list(Entry.people.filter(pair=self).order_by("board")) if self.is_pair else []

    @property
    def persons(self) -> list["Entry"]:
        return self.members or [self]

    @property
    def factions(self) -> list[str]:
        """Its different factions: a pair can have two."""
        named = self.faction.split(self.FACTIONS_JOINED_BY) if self.is_pair else [self.faction]
        return list({faction.casefold(): faction for faction in named if faction}.values())

    @property
    def board_order(self) -> tuple[bool, int]:
        return self.is_reserve, self.board

    @property
    def is_active(self) -> bool:
        return self.status == Entry.Status.ACTIVE

    @property
    def is_waiting(self) -> bool:
        return self.status == Entry.Status.WAITING

    @property
    def has_dropped(self) -> bool:
        return self.status == Entry.Status.DROPPED

    @property
    def is_present(self) -> bool:
        """Whether they have a place and have checked in. Only those who are present are paired."""
        return self.checked_in and self.is_active
