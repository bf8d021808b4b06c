from django.db import models

from tournament.models import Event


class Arrival(models.Model):
    """What an event that came from an archive needs in order to give the same archive again."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="arrival")
    id_mask = models.BigIntegerField(default=0)  # see exchange.archives.ids

    def __str__(self) -> str:
        return f"Arrival of {self.event}"


class CarriedCode(models.Model):
    """The return code that a player was given where the event was before. Only its digest travels."""

    entry = models.OneToOneField("tournament.Entry", models.CASCADE, related_name="carried_code")
    digest = models.CharField(max_length=64, db_index=True)
    key_digest = models.CharField(max_length=64)  # of their key here: replacing the link ends the code too

    def __str__(self) -> str:
        return f"Return code of {self.entry}"
