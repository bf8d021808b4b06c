from datetime import timedelta

import pytest
from django.core import serializers

from hall.mail.delivery import MAIL
from tests.hall.mail.posting import deliver, let_pass, sign_up
from tests.support.cast import Tournament
from tests.support.forms import form_on, notices
from tests.support.mail import link_in
from tournament.models import Event, Mail
from tournament.services.private_links import replace_link
from tournament.services.staff import invite

pytestmark = pytest.mark.django_db
ANN = "ann@example.org"


def sent_mail(hall, who=None):
    desk = hall.browser(who or hall.scorekeeper)
    return notices(desk, desk.get(hall.url("staff/players/mail/")))


def test_with_no_mail_server_an_address_is_kept_and_nothing_is_queued():
    assert (sign_up(Tournament(), "Ann", ANN).email, Mail.objects.count()) == (ANN, 0)


def test_a_private_link_is_sent_once_at_sign_up_and_when_it_is_replaced_and_is_never_stored(smtp):
    hall = Tournament()
    for _ in range(2):
        first = sign_up(hall, "Ann", ANN, request_id="r" * 22)
        assert first.key not in serializers.serialize("json", Mail.objects.all())
        deliver()
    hall.browser(hall.judge).post(hall.url(f"staff/players/{first.pk}/change/"), {"action": "replace_link"})
    deliver()
    assert [link_in(mail) for mail in smtp.to(ANN)] == [f"/p/{one.key}/" for one in (first, hall["Ann"])]


def test_mail_waits_while_the_server_is_down_and_then_goes_with_the_current_link(smtp):
    hall = Tournament()
    smtp.stop()
    ann = sign_up(hall, "Ann", ANN)
    for _ in range(4):
        deliver()
    assert "0 sent · 1 waiting · 0 failed" in (page := sent_mail(hall))
    assert "The mail server was not reached. The next try is at" in page
    smtp.start()
    MAIL.run_queued()
    MAIL.run(Mail.objects.get().pk)
    assert (smtp.received, Mail.objects.get().tries) == ([], 4)  # it is not due
    replace_link(ann, by=hall.judge)
    deliver()
    MAIL.run(Mail.objects.get().pk)  # delivered twice
    assert [link_in(mail) for mail in smtp.to(ANN)] == [f"/p/{hall['Ann'].key}/"]
    assert "1 sent · 0 waiting · 0 failed" in sent_mail(hall)


def test_a_refusal_fails_at_once_a_deferral_after_a_day_and_staff_can_try_both_again(smtp):
    hall = Tournament()
    smtp.answers = {ANN: f"550 No {ANN} here", "bo@example.org": "451 Later"}
    for name in ("Ann", "Bo", "Cy"):
        sign_up(hall, name, f"{name.lower()}@example.org")
    deliver()
    assert "1 sent · 1 waiting · 1 failed" in (page := sent_mail(hall))
    assert ("refused it (code 550)" in page, ANN in page) == (True, False)
    let_pass(timedelta(hours=25))
    deliver()
    assert "1 sent · 0 waiting · 2 failed" in sent_mail(hall)
    smtp.answers, desk = {}, hall.browser(hall.scorekeeper)
    hall.event.entries.filter(name="Ann").update(email="anne@example.org")
    form_on(desk, hall.url("staff/players/mail/"), "Try failed").send(desk)
    deliver()
    assert (len(smtp.to("anne@example.org")), smtp.to(ANN)) == (1, [])
    assert (len(smtp.received), "3 sent · 0 waiting · 0 failed" in sent_mail(hall)) == (3, True)


def test_mail_that_was_being_sent_when_the_laptop_stopped_is_sent(smtp):
    sign_up(Tournament(), "Ann", ANN)
    Mail.objects.update(state="running", attempt=1)
    deliver()
    assert len(smtp.to(ANN)) == 1


def test_a_broker_is_given_one_mail_at_a_time(smtp, settings, monkeypatch):
    hall, given = Tournament(), []
    for name in ("Ann", "Bo", "Cy"):
        sign_up(hall, name, f"{name.lower()}@example.org")
    settings.CELERY_BROKER_URL = "memory://"
    monkeypatch.setattr(MAIL, "_send", given.append)
    MAIL.sweep()
    MAIL.sweep()
    assert [mail.entry.name for mail in given] == ["Ann"]
    MAIL.run(given[0].pk)
    assert [mail.entry.name for mail in given] == ["Ann", "Bo"]


def test_mail_does_not_follow_a_change_of_address(smtp):
    hall = Tournament()
    sign_up(hall, "Ann", ANN)
    hall.event.entries.update(email="other@example.org")
    deliver()
    assert (smtp.received, "The address was changed before it went." in sent_mail(hall)) == ([], True)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë's <Open>\r\nBcc: x@example.org", "Zoë's <Open> Bcc: x@example.org"),
        ("=?utf-8?q?x?=", "= ?utf-8?q?x?="),
    ],
)
def test_a_name_stays_text_in_a_subject(smtp, name, shown):
    hall = Tournament()
    Event.objects.update(name=name)
    sign_up(hall, "Ann", ANN)
    deliver()
    [(recipients, mail)] = smtp.received
    assert (recipients, mail["Subject"].strip(), mail["Bcc"]) == ([ANN], f"Your link for {shown}", None)


def test_an_invitation_goes_once_and_only_organisers_see_to_whom(smtp):
    hall = Tournament()
    invitation, organiser = invite(hall.event, "judge", by=hall.organiser), hall.browser(hall.organiser)
    for _ in range(2):
        form_on(organiser, hall.url("staff/settings/staff/"), "Send").typed(email=ANN).send(organiser)
        deliver()
    assert [link_in(mail, "invitation") for mail in smtp.to(ANN)] == [f"/invitation/{invitation.key}/"]
    assert (ANN in sent_mail(hall, hall.organiser), ANN in sent_mail(hall)) == (True, False)


def test_a_password_link_works_once_and_is_sent_twice_at_most_until_it_is_used(smtp, client):
    user = Tournament().judge.user

    def ask(address):
        assert client.post("/password/", {"email": address}).url == "/sign-in/"
        deliver()

    for address in ("nobody@example.org", *[user.email.upper()] * 4):
        ask(address)
    assert [recipients for recipients, _ in smtp.received] == [[user.email]] * 2
    link = link_in(smtp.to(user.email)[0], "password")
    client.post(client.get(link).url, dict.fromkeys(("new_password1", "new_password2"), "a brand new phrase"))
    user.refresh_from_db()
    assert user.check_password("a brand new phrase")
    assert "no longer works" in client.get(link).text
    ask(user.email)
    assert len(smtp.received) == 3
