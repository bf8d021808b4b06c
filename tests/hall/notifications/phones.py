from django.utils import timezone

from hall.notifications.delivery import PUSH
from tests.support.push import Phone
from tournament.models import PushJob, PushSubscription

PAGE = "me/notifications/"


def deliver(*, after_waiting=False):
    if after_waiting:
        PushSubscription.objects.update(due_at=timezone.now())
    PUSH.run_queued()
    assert not PushJob.objects.exclude(state="done").exists()


def turn_on(hall, person, service, **more):
    """A phone of theirs, which has had its first notification."""
    phone = Phone(service)
    phone.browser = hall.browser(hall[person] if isinstance(person, str) else person)
    assert phone.browser.post(hall.url(PAGE), phone.form | more).status_code == 302
    deliver()
    assert phone.titles() == ["Notifications are on"]
    return phone
