"""Queueing e-mail, in the transaction of the write that causes it. ``hall/mail/delivery.py`` sends it."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty
from tournament.addresses import address_digest, can_be_mailed, inbox_of
from tournament.errors import Conflict, Invalid
from tournament.models import ConfirmedAddress, Entry, Event, Invitation, Letter, Mail, Player, User
from tournament.names import clean_name
from tournament.queries.doubles import people_of
from tournament.queries.mail import confirmed_in, failed_mail
from tournament.services.allowances import PASSWORD_LINKS, UNCONFIRMED
from tournament.services.change import Change, changing

SAME_LETTER_WITHIN = timedelta(hours=1)
SAME_LINK_WITHIN = timedelta(days=1)
MOST_LINKS_A_DAY = 5  # for one entry, whatever its address is changed to
MOST_LETTERS_A_DAY = 20
_LINKS = (Mail.Kind.LINK, Mail.Kind.LINK_AGAIN)


def mail_players(
    change: Change, kind: Mail.Kind, entries: Sequence[Entry], *, letter: Letter | None = None
) -> list[Mail]:
    """Queues a mail for each entry that has an address, and returns those that were not withheld.

    Anyone can type anyone's address. So until it is confirmed it gets one copy, and that only within its
    allowance, unless staff chose to write. Anyone can ask for a link, so that always takes the allowance.
    """
    if not (settings.SENDS_MAIL and (entries := [entry for entry in people_of(entries) if entry.email])):
        return []
    is_chosen = kind in (Mail.Kind.LINK, Mail.Kind.LETTER) and _is_trusted(change.by)
    confirmed = set() if kind in _LINKS else confirmed_in(entries)
    deadline = change.event.roster_deadline
    mails: list[Mail] = []
    copied: set[str] = set()
    # In the order of their inboxes, so that two events that spend the same allowances cannot deadlock.
    for entry in sorted(entries, key=lambda entry: (inbox_of(entry.email), entry.sign_up_number)):
        mail = Mail(kind=kind, event=change.event, entry=entry, letter=letter, deadline=deadline)
        mail.digest = address_digest(entry.email)
        if not can_be_mailed(entry.email):
            mail.error = _("Musterhall cannot write to an address that is spelt like this one.")
        elif entry not in confirmed:
            if inbox_of(entry.email) in copied:
                mail.error = _("It went to another player who has the same address.")
            elif not (is_chosen or UNCONFIRMED.spend(entry.email)):
                mail.error = _allowance_is_spent()
            else:
                copied.add(inbox_of(entry.email))
        mail.state = Mail.State.DONE if mail.error else Mail.State.QUEUED
        mails.append(mail)
    return [mail for mail in Mail.objects.bulk_create(mails, batch_size=500) if mail.is_active]


def _is_trusted(by: Actor) -> bool:
    """Where anyone can make an account, staff are strangers too."""
    return by.is_staff and not settings.OPEN_ACCOUNTS


def _allowance_is_spent() -> str:
    sentence = _("This address has had {most} mails in {days} days, and its owner has confirmed none.")
    return sentence.format(most=UNCONFIRMED.most, days=UNCONFIRMED.days)


def mail_link(entry: Entry, *, by: Actor, kind: Mail.Kind = Mail.Kind.LINK) -> bool:
    """Queues a player's private link, and returns whether it will be sent.

    Only staff can have one kind sent to the same address twice in a day.
    """
    if not (settings.SENDS_MAIL and entry.email):
        return False
    with changing(entry.event, by) as change:
        since = timezone.now() - SAME_LINK_WITHIN
        recent = list(entry.mails.filter(kind__in=_LINKS, created_at__gt=since))
        same = [mail for mail in recent if mail.digest == address_digest(entry.email)]
        if any(mail.state == Mail.State.QUEUED for mail in same):
            return True  # it will hold whichever link is current when it goes
        is_repeat = any(mail.kind == kind and not mail.has_failed for mail in same)
        if not by.is_staff and (is_repeat or len(recent) >= MOST_LINKS_A_DAY):
            return False
        if kind == Mail.Kind.LINK_AGAIN:  # no other write comes with it, to tell the page of sent mail
            change.refresh_phones(entry)
        return bool(mail_players(change, kind, [entry]))


def write_to(event: Event, entries: Sequence[Entry], subject: str, text: str, *, by: Actor) -> list[Mail]:
    """Queues a message to players. Whoever was sent the same words in the last hour is passed over."""
    with changing(event, by) as change:
        change.require(Duty.DESK)
        _require_server()
        words, now = {"title": clean_name(subject), "text": text}, timezone.now()
        same = event.letters.filter(created_at__gt=now - SAME_LETTER_WITHIN, **words)
        had_it = set(event.mails.filter(letter__in=same).values_list("entry", "digest"))
        if not (entries := [entry for entry in entries if entry.email]):
            raise Conflict(_("None of these players has an e-mail address."))
        if not (entries := [one for one in entries if (one.pk, address_digest(one.email)) not in had_it]):
            raise Conflict(_("That message was queued for these players within the hour, and counts once."))
        if event.letters.filter(created_at__gt=now - timedelta(days=1)).count() >= MOST_LETTERS_A_DAY:
            sentence = _("An event sends {most} messages a day at most. Copy the addresses instead.")
            raise Conflict(sentence.format(most=MOST_LETTERS_A_DAY))
        letter = event.letters.create(user=by.user, **words)
        mails = mail_players(change, Mail.Kind.LETTER, entries, letter=letter)
        change.log("mail.written", title=letter.title, players=len(mails))
        return mails


def mail_invitation(invitation: Invitation, address: str, *, by: Actor) -> None:
    assert invitation.event
    with changing(invitation.event, by) as change:
        change.require(Duty.RUN)
        _require_server()
        if not can_be_mailed(address):
            raise Invalid(_("Musterhall cannot write to an address that is spelt like this one."))
        same = invitation.mails.filter(digest=address_digest(address)).exclude(state=Mail.State.FAILED)
        if same.filter(created_at__gt=timezone.now() - SAME_LETTER_WITHIN).exists():
            return
        if not (_is_trusted(by) or UNCONFIRMED.spend(address)):
            raise Conflict(_allowance_is_spent())
        invitation.mails.create(
            kind=Mail.Kind.INVITATION, event=change.event, invited=address, digest=address_digest(address)
        )
        change.log("mail.invitation")


@transaction.atomic
def mail_password_link(user: User) -> None:
    if not (settings.SENDS_MAIL and can_be_mailed(user.email)):
        return
    earlier = Mail.objects.filter(user=user)
    if user.last_login and earlier.filter(created_at__lt=user.last_login).delete()[0]:
        PASSWORD_LINKS.restore(user.email)  # signing in has ended those links
    if not earlier.filter(state__in=Mail.ACTIVE).exists() and PASSWORD_LINKS.spend(user.email):
        Mail.objects.create(kind=Mail.Kind.PASSWORD, user=user, digest=address_digest(user.email))


def try_failed_mail_again(event: Event, *, by: Actor) -> int:
    """Queues the failed mail, and returns how many. One whose address has been corrected is a new mail."""
    with changing(event, by) as change:
        change.require(Duty.DESK)
        _require_server()
        failed, now, number = failed_mail(event, by), timezone.now(), 0
        for mail in list(failed.select_related("entry", "letter")):
            if mail.entry and mail.entry.email and mail.digest != address_digest(mail.entry.email):
                number += len(mail_players(change, Mail.Kind(mail.kind), [mail.entry], letter=mail.letter))
                mail.delete()
        number += failed.update(
            state=Mail.State.QUEUED, error="", attempt=0, tries=0, queued_at=now, due_at=now
        )
        if number:
            change.log("mail.tried_again", mails=number)
        return number


def confirm_address(entry: Entry) -> None:
    """Records that the address's owner wants this entry's mail. The caller has checked their token."""
    with changing(entry.event, Actor(entry=entry)) as change:
        if entry not in confirmed_in([entry]):
            digest = {"digest": address_digest(entry.email)}
            ConfirmedAddress.objects.update_or_create(entry=entry, defaults=digest)
            UNCONFIRMED.restore(entry.email)
            change.log("mail.confirmed", entry)
            change.refresh_phones(entry)


def disown_address(entry: Entry) -> None:
    """Takes an address off an entry at its owner's wish. The caller has checked their token."""
    with changing(entry.event, Actor()) as change:
        if Entry.people.filter(pk=entry.pk, email=entry.email).update(email=""):
            ConfirmedAddress.objects.filter(entry=entry).delete()
            Player.objects.filter(entries=entry, email=entry.email).update(email="")
            change.log("mail.disowned", entry)
            change.refresh_phones(entry)


def _require_server() -> None:
    if not settings.SENDS_MAIL:
        raise Conflict(_("This installation has no mail server, so it sends no e-mail."))
