"""What players are told besides their games: announcements, sanctions and start times."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from tournament.models import Announcement, Event, Sanction, StartTime

MOST_ANNOUNCEMENTS = 3


def announcements_in(event_id: int) -> QuerySet[Announcement]:
    return Announcement.objects.filter(event=event_id)[:MOST_ANNOUNCEMENTS]


def announced_lately(event: Event) -> Announcement | None:
    """The latest announcement, if it could have been made during a game that is still being played."""
    since = timezone.now() - timedelta(minutes=event.pack.round_minutes)
    return event.announcements.filter(created_at__gt=since).first()


def sanctions_told(entry_id: UUID) -> QuerySet[Sanction]:
    kinds = (Sanction.Kind.WARNING, *Sanction.PUBLIC)
    return Sanction.objects.filter(entry=entry_id, kind__in=kinds, taken_back_at=None)


def times_after(event_id: int, moment: datetime) -> QuerySet[StartTime]:
    return StartTime.objects.filter(event=event_id, at__gt=moment).select_related("flight")
