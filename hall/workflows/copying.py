from django.db import transaction

from rosters.services.catalogues import copy_catalogue
from tournament.access import Actor
from tournament.models import Event
from tournament.services.copying import copy_event


@transaction.atomic
def copy_with_catalogues(event: Event, name: str, *, by: Actor) -> Event:
    copy = copy_event(event, name, by=by)
    copy_catalogue(event, copy)
    return copy
