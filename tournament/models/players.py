"""Players: the people who last from one event to the next."""

from uuid import uuid4

from django.db import models

from rulepacks.words import isolated
from tournament.keys import new_key
from tournament.models.accounts import User
from tournament.models.fields import NameField


class Player(models.Model):
    """One person in one organiser's events. Their personal link, which holds ``key``, replaces an account.

    An entry's player always belongs to the owner of its event. Someone who plays with two organisers is two
    players, so neither organiser learns anything from the other.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="players")
    # What archives call them. It is their id too, unless another organiser's player already had that.
    identity = models.UUIDField()
    name = NameField(max_length=80)
    # Where their personal link may be sent, so only someone who could have that link may give it.
    email = models.EmailField(blank=True)
    key = models.CharField(max_length=64, unique=True, default=new_key)
    # The entry whose sign-up is answered with the personal link, a repeat included, until that is replaced.
    first_entry = models.UUIDField(null=True, blank=True)
    is_public = models.BooleanField(default=False)  # their history
    # A merged player keeps a row, so that their link and their identity lead to the one who was kept.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="merged")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "identity"], name="one_player_per_identity")]

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        """As it stands in a sentence."""
        return format(isolated(self.name), spec)


class DifferentPeople(models.Model):
    """Two players whom their owner has told apart, so that merging them is not suggested."""

    one = models.ForeignKey(Player, models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="told_apart_once")]

    def __str__(self) -> str:
        return f"{self.one_id} is not {self.other_id}"
