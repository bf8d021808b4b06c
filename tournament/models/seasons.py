"""Seasons, with their events and the results of events that were run elsewhere."""

from django.db import models

from tournament.models.accounts import User
from tournament.models.events import Event
from tournament.models.fields import NameField
from tournament.models.players import Player


class Season(models.Model):
    MOST_EVENTS = MOST_PLACES = 1000
    MOST_POINTS = 1_000_000

    owner = models.ForeignKey(User, models.CASCADE, related_name="seasons")
    slug = models.SlugField(max_length=60, unique=True)
    name = NameField(max_length=120)
    points_by_place = models.JSONField(default=list, blank=True)  # empty: by the size of the field
    best = models.PositiveIntegerField(null=True, blank=True)  # how many results count; unset: all
    listed = models.BooleanField(default=False)  # its link works either way

    def __str__(self) -> str:
        return self.name

    def points_for(self, place: int, field_size: int) -> float:
        if not self.points_by_place:
            return field_size - place + 1
        return self.points_by_place[place - 1] if place <= len(self.points_by_place) else 0


class SeasonEvent(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="events")
    event = models.ForeignKey(Event, models.CASCADE, related_name="seasons")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "event"], name="once_in_a_season")]

    def __str__(self) -> str:
        return f"{self.event} in {self.season}"


class OutsideResult(models.Model):
    """One player's place in an event that was run elsewhere."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="outside_results")
    event_name = NameField(max_length=120)
    player = models.ForeignKey(Player, models.CASCADE, related_name="outside_results")
    name = NameField(max_length=80)  # as the sheet has it, so that the next sheet finds the same player
    place = models.PositiveIntegerField()
    field_size = models.PositiveIntegerField()  # stored, so that erasing one player changes nobody's points

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "event_name", "player"], name="one_outside_result")
        ]

    def __str__(self) -> str:
        return f"{self.name} in {self.event_name}"


class EventSummary(models.Model):
    """A cache of an event's places and games, so that a season need not score each of its events again.

    It holds no names, and is used only while ``version`` is the event's ``standings_version``.
    """

    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()
    places = models.JSONField()  # of [entry, place, size of the field]
    games = models.JSONField()  # of [entry, entry, the first one's score: 1, 0.5 or 0]

    def __str__(self) -> str:
        return f"Summary of {self.event}"
