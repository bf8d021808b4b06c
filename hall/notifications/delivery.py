"""The stored job that sends Web Push.

No write queues a message, so publishing a round costs nothing more. The sweeper starts the job when a
subscribed player's version has changed, and each message is made from the event as it stands then.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from hall.notifications.messages import Message, Parcel, known_after, messages_owed
from hall.notifications.notices import Notice, notices_for
from tournament.models import Entry, Event, PushJob, PushSubscription
from tournament.services.jobs import RESEND_AFTER, JobKind, finish, heartbeat

if TYPE_CHECKING:
    from hall.notifications.sending import Sender

logger = logging.getLogger(__name__)

BATCH = 200  # subscriptions
SECONDS_A_JOB = 5  # it then starts no other batch, so that a waiting draw gets the worker
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(minutes=1)  # it doubles with each try
MOST_TRIES = 30
PRESUMED_DEAD_AFTER = timedelta(seconds=30)
KEPT_AFTER_THE_EVENT = timedelta(days=7)
GONE = (404, 410)


class PushJobs(JobKind[PushJob]):
    """Nothing calls ``start``: the sweeper makes a job when there is none and a subscription is due."""

    def run_queued(self) -> None:
        if settings.SENDS_PUSH:
            self._new_job()
            super().run_queued()

    def sweep(self) -> None:
        if not settings.SENDS_PUSH:
            return
        self._requeue_dead(silent_for=PRESUMED_DEAD_AFTER)
        lost = self._jobs.filter(state=PushJob.State.QUEUED, heard_at__lte=timezone.now() - RESEND_AFTER)
        if job := self._new_job() or lost.first():
            lost.update(heard_at=timezone.now())
            self._send(job)

    def _new_job(self) -> PushJob | None:
        if not (_due().exists() or _expired().exists()):
            return None
        self._jobs.exclude(state__in=PushJob.ACTIVE).delete()
        job, is_new = self._jobs.get_or_create(slot=1)
        return job if is_new else None


def _due() -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(due_at__lte=timezone.now()).exclude(
        seen_version=F("entry__version")
    )


def _expired() -> QuerySet[PushSubscription]:
    """Those of a finished event that have had no news for a while."""
    idle = PushSubscription.objects.filter(due_at__lt=timezone.now() - KEPT_AFTER_THE_EVENT)
    return idle.filter(entry__event__state=Event.State.FINISHED, seen_version=F("entry__version"))


@dataclass(frozen=True)
class _Owed:
    subscription: PushSubscription
    event: Event
    notices: list[Notice]

    @cached_property
    def messages(self) -> list[Message]:
        return messages_owed(self.subscription, self.notices)


def _deliver(job: PushJob) -> None:
    from hall.notifications.sending import Sender  # only a process that sends needs its libraries

    _expired().delete()
    ends = monotonic() + SECONDS_A_JOB
    with Sender() as sender:
        while monotonic() < ends and (
            batch := list(_due().select_related("entry").order_by("due_at")[:BATCH])
        ):
            heartbeat(job)
            # Put off beforehand, so that a batch that fails on a fault lets the others go first.
            _rows(batch).update(due_at=timezone.now() + FIRST_WAIT)
            _send(sender, _owed_to(batch))
    finish(job)


def _rows(batch: Sequence[PushSubscription]) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(pk__in=[subscription.pk for subscription in batch])


def _owed_to(batch: Sequence[PushSubscription]) -> list[_Owed]:
    """It takes no lock. Instead it leaves for the next batch anyone whose page changed as it was read."""
    people: dict[int, list[Entry]] = defaultdict(list)
    for subscription in batch:
        people[subscription.entry.event_id].append(subscription.entry)
    events = Event.objects.in_bulk(people)
    notices = {
        pk: own for event in events.values() for pk, own in notices_for(event, people[event.pk]).items()
    }
    versions = dict(_rows(batch).values_list("pk", "entry__version"))
    _rows([each for each in batch if versions.get(each.pk) != each.entry.version]).update(
        due_at=timezone.now()
    )
    return [
        _Owed(each, events[each.entry.event_id], notices[each.entry_id])
        for each in batch
        if versions.get(each.pk) == each.entry.version
    ]


def _send(sender: "Sender", owed: Sequence[_Owed]) -> None:
    parcels = [
        Parcel(each.subscription, message.tag, message.payload(each.event))
        for each in owed
        for message in each.messages
    ]
    statuses = sender.send(parcels)
    in_order, gone = iter(statuses), []
    for each in owed:
        answers = [(message, next(in_order)) for message in each.messages]
        if any(status in GONE for _message, status in answers):
            gone.append(each.subscription)
        _note(each, unsent=[message for message, status in answers if _is_worth_trying_again(status)])
    noted = [each.subscription for each in owed]
    PushSubscription.objects.bulk_update(noted, ["known", "seen_version", "tries", "due_at"])
    _rows(gone).delete()
    _mind_services(
        [(parcel.subscription.service, status) for parcel, status in zip(parcels, statuses, strict=True)]
    )


def _is_worth_trying_again(status: int | None) -> bool:
    return status is None or status == 429 or status >= 500


def _note(owed: _Owed, *, unsent: Sequence[Message]) -> None:
    subscription, now = owed.subscription, timezone.now()
    if unsent and subscription.tries + 1 < MOST_TRIES:
        subscription.known = known_after(subscription, owed.notices, unsent)
        subscription.due_at = now + min(FIRST_WAIT * 2**subscription.tries, LONGEST_WAIT)
        subscription.tries += 1
    else:
        subscription.known = known_after(subscription, owed.notices, ())
        subscription.seen_version, subscription.tries, subscription.due_at = (
            subscription.entry.version,
            0,
            now,
        )


def _mind_services(answers: Sequence[tuple[str, int | None]]) -> None:
    """Logs what was not taken. A service that answered nothing waits, so that it slows no other's batches."""
    for (service, status), count in Counter(answers).items():
        if status is None or (status >= 300 and status not in GONE):
            logger.warning("%s did not take %d notifications: %s", service, count, status or "no answer")
    answering = {service for service, status in answers if status}
    silent = {service for service, _status in answers} - answering
    _due().filter(service__in=silent).update(due_at=timezone.now() + 3 * FIRST_WAIT)


PUSH = PushJobs("push.deliver", PushJob, _deliver)
