"""Announcements, which go to every phone and the projector."""

from django.db.models import Q
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty
from tournament.errors import Invalid
from tournament.models import Announcement, Event
from tournament.services.change import changing

LONGEST = 280


def announce(event: Event, text: str, *, by: Actor) -> Announcement:
    with changing(event, by) as change:
        change.require(Duty.DESK)
        text = " ".join(text.split())
        if not 0 < len(text) <= LONGEST:
            raise Invalid(_("An announcement has 1 to {most} characters.").format(most=LONGEST), field="text")
        if (latest := event.announcements.first()) and latest.text == text:
            return latest
        change.log("announcement.made", text=text, public=True)
        change.refresh_phones_where(Q())
        return event.announcements.create(text=text)


def take_down(announcement: Announcement, *, by: Actor) -> None:
    with changing(announcement.event, by) as change:
        change.require(Duty.DESK)
        change.log("announcement.taken_down", text=announcement.text)
        change.refresh_phones_where(Q())
        announcement.delete()
