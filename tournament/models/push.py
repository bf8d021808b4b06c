"""Web Push: the phones that have asked for it, and the job that sends it."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from tournament.models.entries import Entry
from tournament.models.jobs import StoredJob
from tournament.words import gettext_lazy


class PushSubscription(models.Model):
    """One browser that a player has turned notifications on in.

    No message is stored. When the entry's version differs from ``seen_version``, the job compares what is
    true of the player now with ``known``, and sends the difference.
    """

    MOST_OF_A_PLAYER = 5
    LONGEST_ENDPOINT = 2000

    class Topic(models.TextChoices):
        TABLE = "table", gettext_lazy("Your table and opponent")
        ROSTER = "roster", gettext_lazy("A judge returning your roster")
        ANNOUNCEMENT = "announcement", gettext_lazy("Announcements")

    id = models.UUIDField(primary_key=True, default=uuid4)  # the browser keeps it in a cookie
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT)
    service = models.CharField(max_length=255)  # the endpoint's host
    public_key = models.CharField(max_length=88)  # this and the secret are the browser's, to encrypt for it
    secret = models.CharField(max_length=24)
    topics = models.JSONField(default=list)
    known = models.JSONField(default=dict)  # each notice's mark, and whether it was still news
    seen_version = models.IntegerField(default=-1)
    tries = models.PositiveSmallIntegerField(default=0)  # in a row, that the service did not take
    due_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Subscription at {self.service}"


class PushJob(StoredJob):
    """Some seconds of sending, for every event. There is one at most, so push holds one worker at most."""

    slot = models.PositiveSmallIntegerField(default=1, unique=True)

    def __str__(self) -> str:
        return f"Push job: {self.state}"


class UsedPass(models.Model):
    """A pass that has signed an installed app in, and so cannot do so again."""

    digest = models.CharField(max_length=64, unique=True)
    used_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Pass used at {self.used_at}"
