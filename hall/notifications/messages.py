"""The messages that a subscription is owed: the difference between what it knows and what is true."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from hall.notifications.notices import Notice, Topic
from tournament.models import Event, PushSubscription

WELCOME = "welcome"


@dataclass(frozen=True)
class Message:
    tag: str  # it replaces an earlier message with this tag, in the service's queue and on the phone
    title: str
    detail: str
    marks: Collection[str]  # of the notices that it tells of, or takes back

    def payload(self, event: Event) -> bytes:
        """What the service worker shows. It holds no key: the page that it opens needs the cookie."""
        page = reverse("my_roster" if self.tag == Topic.ROSTER else "now", args=[event.slug])
        shown = {"title": self.title, "body": f"{self.detail}\n{event}", "tag": self.tag, "url": page}
        return json.dumps(shown, ensure_ascii=False).encode()


@dataclass(frozen=True)
class Parcel:
    """A message that is ready to be encrypted."""

    subscription: PushSubscription
    tag: str
    payload: bytes


def marks_of(notices: Sequence[Notice]) -> dict[str, bool]:
    return {notice.mark: notice.is_news for notice in notices}


def messages_owed(subscription: PushSubscription, notices: Sequence[Notice]) -> list[Message]:
    known, wanted = subscription.known, subscription.topics
    news = [each for each in notices if each.is_news and each.topic in wanted and each.mark not in known]
    messages = [
        Message(each.topic if each.topic == Topic.ROSTER else each.mark, each.title, each.detail, [each.mark])
        for each in news
        if each.topic != Topic.TABLE
    ]
    if Topic.TABLE in wanted and (table := _about_table(subscription, notices, news)):
        messages.append(table)
    if WELCOME not in known:
        detail = _("This is how your news will reach this phone.")
        messages.append(Message(WELCOME, _("Notifications are on"), detail, [WELCOME]))
    return messages


def _about_table(
    subscription: PushSubscription, notices: Sequence[Notice], news: Sequence[Notice]
) -> Message | None:
    """One message at most. A pairing that is taken away, with none in its place, is news as well."""
    true = marks_of(notices)
    gone = [
        mark
        for mark, was_news in subscription.known.items()
        if was_news and mark.startswith(Topic.TABLE) and mark not in true
    ]
    new = [notice for notice in news if notice.topic == Topic.TABLE]
    marks, look = [*gone, *(notice.mark for notice in new)], _("Open your page to see what is next.")
    if len(new) > 1:  # as in a league's round robin
        return Message(Topic.TABLE, _("You have {count} new games").format(count=len(new)), look, marks)
    if new:
        return Message(Topic.TABLE, new[0].title, new[0].detail, marks)
    return Message(Topic.TABLE, _("Your pairing has changed"), look, marks) if gone else None


def known_after(
    subscription: PushSubscription, notices: Sequence[Notice], unsent: Sequence[Message]
) -> dict[str, bool]:
    """What the subscription knows now. It stays as it was about whatever the ``unsent`` messages told of."""
    owed = {mark for message in unsent for mark in message.marks}
    true = marks_of(notices) | {WELCOME: False}
    return {mark: is_news for mark, is_news in true.items() if mark not in owed} | {
        mark: was_news for mark, was_news in subscription.known.items() if mark in owed
    }
