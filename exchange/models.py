"""Imports of archives, what an imported event brings with it, and erasures that are not finished."""

from django.db import models

from tournament.models import Event, User
from tournament.models.jobs import StoredJob


class ImportJob(StoredJob):
    """The import of an uploaded archive that is too large to wait for."""

    user = models.ForeignKey(User, models.CASCADE, related_name="import_jobs")
    slug = models.SlugField(max_length=60, blank=True)  # as it was asked for, and at the end the event's
    done = models.PositiveIntegerField(default=0)  # rows
    due = models.PositiveIntegerField(default=0)  # 0 until the file has been read

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user"],
                condition=models.Q(state__in=["queued", "running"]),
                name="one_import_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"Import for {self.user}"

    @property
    def is_saving(self) -> bool:
        return self.done < self.due


class ImportFile(models.Model):
    """A job's archive. It has a row of its own, since SQLite would write it again with each heartbeat."""

    job = models.OneToOneField(ImportJob, models.CASCADE, primary_key=True, related_name="file")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"File of {self.job}"


class Arrival(models.Model):
    """The id mask and salt of an imported event, which it needs in order to give the same archive again."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="arrival")
    id_mask = models.BigIntegerField(default=0)  # see exchange.archives.ids
    code_salt = models.CharField(max_length=32)  # see exchange.return_codes

    def __str__(self) -> str:
        return f"Arrival of {self.event}"


class CarriedCode(models.Model):
    """The digest of a player's return code from before the event was imported, so that it still works."""

    entry = models.OneToOneField("tournament.Entry", models.CASCADE, related_name="carried_code")
    digest = models.CharField(max_length=64, db_index=True)
    key_digest = models.CharField(max_length=64)  # of their key here: replacing the link ends the code too

    def __str__(self) -> str:
        return f"Return code of {self.entry}"


class UnfinishedErasure(models.Model):
    """An erasure that is done in the database, but not yet in snapshots and other files."""

    # Not a link, since snapshots outlive a deleted event. Both are empty where a lasting player is erased.
    event_slug = models.SlugField(max_length=60, blank=True)
    event_created_at = models.DateTimeField(null=True, blank=True)
    # What to look for in snapshots. These are emptied once that is done.
    player_ids = models.JSONField(default=list, blank=True)  # a player's, and any merged into them
    entry_id = models.UUIDField(null=True, blank=True)
    names = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Unfinished erasure in {self.event_slug}"


class PlayingStaff(models.Model):
    """A member of staff who played as this entry before the import, and has not joined the event here."""

    entry = models.OneToOneField("tournament.Entry", models.CASCADE, related_name="playing_staff")
    name = models.CharField(max_length=80)
    email_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name_plural = "playing staff"

    def __str__(self) -> str:
        return f"{self.name} as {self.entry}"
