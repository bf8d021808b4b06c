"""The accounts that an import makes. Nobody can sign in as one.

A *stand-in* owns the event, its players and its catalogues until all is saved and checked. So none of them
shows among the importer's own, and handing them over takes a few queries however many there are.
"""

from uuid import uuid4

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db.models import QuerySet

from tournament.models import Event, User

_OF_STAND_INS, _OF_STAFF = "@import.invalid", "@archive.invalid"


def new_stand_in() -> User:
    return User.objects.create(email=uuid4().hex + _OF_STAND_INS, password=make_password(None))


def spent_stand_ins() -> QuerySet[User]:
    """Those whose event has been handed over, or cleared away."""
    return _locked_out().filter(email__endswith=_OF_STAND_INS, own_events=None)


def new_staff_placeholder(event: Event, name: str) -> User:
    """An account that keeps a member of staff's name in the log and on sheets."""
    email = f"{event.slug}.{uuid4().hex}{_OF_STAFF}"
    return User.objects.create(email=email, name=name, password=make_password(None))


def staff_of_unfinished(event: Event) -> QuerySet[User]:
    """The placeholders of an event that still has the slug under which it was being imported."""
    return _locked_out().filter(email__startswith=f"{event.slug}.", email__endswith=_OF_STAFF)


def _locked_out() -> QuerySet[User]:
    return User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
