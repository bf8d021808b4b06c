"""Nothing that a stranger types makes Musterhall mail an address again and again."""

from datetime import timedelta

import pytest
from django.core.cache import caches
from django.utils import timezone

from rosters.services.reminders import queue_reminders
from tests.hall.mail.posting import deliver, let_pass, sign_up
from tests.support.cast import Tournament
from tests.support.forms import form_on
from tests.support.mail import link_in, text_of
from tournament.access import Actor
from tournament.keys import new_key
from tournament.models import Event, Mail
from tournament.services.deleting_entries import delete_entry
from tournament.services.mail import mail_link, write_to

pytestmark = pytest.mark.django_db
VIC = "vic@example.org"


def remind():
    Event.objects.update(roster_deadline=timezone.now() + timedelta(hours=20))
    queue_reminders()
    deliver()


def test_an_inbox_gets_three_mails_a_month_across_events_spellings_restarts_and_reminders(smtp):
    halls = [Tournament(slug="one"), Tournament(slug="two")]
    for number, address in enumerate(
        [VIC, "VIC@Example.org", "v.ic+1@example.org", VIC, "vic+2@example.org"]
    ):
        hall = halls[number % 2]
        entry = sign_up(hall, f"Buy pills {number}", address)
        deliver()
        if number < 3:
            delete_entry(entry, by=hall.organiser)
        caches["throttles"].clear()
    hall.api().post(hall.api_url("entries/"), {"name": "By the API", "email": VIC})
    remind()
    assert len(smtp.received) == 3
    assert not any("pills" in text_of(mail) for _, mail in smtp.received)
    let_pass(timedelta(days=31))
    sign_up(hall, "Vic", VIC)
    deliver()
    assert len(smtp.received) == 4


@pytest.mark.parametrize(
    "address", ['"vic"@example.org', "=?utf-8?q?vic?=@example.org", "vic%example.org@b.org"]
)
def test_an_address_in_disguise_is_not_written_to(smtp, address):
    assert sign_up(Tournament(), "Vic", address).mails.get().error.startswith("Musterhall cannot write")


def test_changing_an_address_back_and_forth_mails_each_once(smtp):
    hall = Tournament()
    phone = hall.browser(sign_up(hall, "Ann", ""))
    for address in [VIC, "ann@example.org"] * 4:
        form_on(phone, hall.url("me/details/"), "Save").typed(email=address).send(phone)
        deliver()
    assert [recipients for recipients, _ in smtp.received] == [[VIC], ["ann@example.org"]]


def test_only_the_owner_can_confirm_an_address_and_reminders_then_keep_coming(smtp):
    hall = Tournament()
    vic = sign_up(hall, "Vic", VIC)
    deliver()
    link, phone = link_in(smtp.to(VIC)[0], "/address/"), hall.browser(vic)
    assert not any(link in phone.get(hall.url(page)).text for page in ("me/", "me/details/", "about/"))
    assert phone.post(hall.url(f"address/{vic.pk}/{vic.key}/"), {"action": "confirm"}).status_code == 404
    owner = hall.browser()
    yes = form_on(owner, link, "Yes")
    assert hall.logged("mail.confirmed") == []  # opening it, as a mail filter does, is not enough
    yes.send(owner)
    for _ in range(4):
        let_pass(timedelta(days=1))
        remind()
    assert len(smtp.to(VIC)) == 5
    for _ in range(5):  # a stranger asks for Vic's link every day
        let_pass(timedelta(days=1))
        hall.browser().post(
            hall.url(), {"name": "Vic", "faction": "Orks", "request_id": new_key(), "action": "mail"}
        )
        deliver()
    assert len(smtp.to(VIC)) == 8
    form_on(owner, link, "Remove").send(owner)
    assert (hall["Vic"].email, owner.get(link).status_code) == ("", 404)


@pytest.mark.parametrize(("accounts_are_open", "received"), [(False, 5), (True, 3)])
def test_staff_write_one_copy_to_an_inbox_and_are_strangers_where_accounts_are_open(
    smtp, settings, accounts_are_open, received
):
    settings.OPEN_ACCOUNTS, hall = accounts_are_open, Tournament(4)
    hall.event.entries.update(email=VIC)
    for number in range(5):
        write_to(hall.event, list(hall.event.entries.all()), f"News {number}", "Hello.", by=hall.organiser)
    deliver()
    assert len(smtp.to(VIC)) == received


def test_asking_for_a_link_again_tells_open_pages_only_if_it_makes_a_mail(smtp):
    ann = sign_up(Tournament(), "Ann", "ann@example.org")
    deliver()
    before = Event.objects.get().version
    for _ in range(2):
        mail_link(ann, by=Actor(), kind=Mail.Kind.LINK_AGAIN)
        deliver()
    assert Event.objects.get().version == before + 1
