"""Signing up again, histories, matching, archives and erasing."""

import io
from uuid import uuid4

import pytest
from django.test import Client

from exchange.archives.writing import write_archive
from exchange.services.archives import import_archive
from hall.mail.delivery import MAIL
from tests.hall.players.club import next_event, page_of, sign_up_form, signed_up
from tests.support.cast import Tournament
from tests.support.forms import form_on, forms_in
from tournament.access import Actor
from tournament.models import Entry, Event, Player
from tournament.queries.matching import known_players, suggestions
from tournament.queries.players import counted_events, players_of
from tournament.services.attendance import check_in
from tournament.services.copying import copy_event, delete_event
from tournament.services.entries import EntryDetails, edit_entry
from tournament.services.events import finish_event
from tournament.services.matching import merge_players
from tournament.services.personal_links import mail_personal_links
from tournament.services.private_links import replace_link
from tournament.services.registering import change_own_address

pytestmark = pytest.mark.django_db


@pytest.fixture
def hall():
    return Tournament(["Bo Bell"], pack="swiss")


@pytest.fixture
def ann(hall):
    phone = signed_up(hall, "Ann Lee", faction="Orks", club="Leeds", email="ann@example.org")
    check_in(hall["Ann Lee"], by=hall.organiser)
    return phone


def archive_of(event, by):
    file = io.BytesIO()
    write_archive(event, file, by=by)
    return io.BytesIO(file.getvalue())


def test_a_phone_signs_up_again_in_one_tap_and_a_second_tap_adds_nothing(hall, ann):
    spring = next_event(hall)
    form = sign_up_form(spring, ann)
    assert [form.send(ann).status_code for _ in range(2)] == [302, 302]
    entry = spring.event.entries.get()
    assert (entry.player, entry.faction, entry.club) == (hall["Ann Lee"].player, "Orks", "Leeds")


def test_a_friend_on_the_same_phone_is_another_player(hall, ann):
    spring = next_event(hall)
    sign_up_form(spring, ann, "?someone=else").typed(name="Cy").send(ann)
    assert [ann.get(page_of(entry)).status_code for entry in (hall["Ann Lee"], spring["Cy"])] == [200, 404]


def test_an_entrys_link_signs_up_again_but_never_opens_the_history(hall):
    phone, spring = hall.browser(hall["Bo Bell"]), next_event(hall)
    form = sign_up_form(spring, phone)
    form.send(phone)
    assert spring["Bo Bell"].player == hall["Bo Bell"].player
    form.typed(player="").send(phone)
    assert phone.get(page_of(hall["Bo Bell"])).status_code == 404


def test_a_mailed_link_brings_a_player_to_a_new_phone_until_it_is_replaced(hall, ann, settings, mailoutbox):
    settings.SENDS_MAIL, phone, entry = True, Client(), hall["Ann Lee"]
    for address in ("nobody@example.org", "ANN@example.org", "ann@example.org"):
        assert phone.post("/me/", {"email": address}).status_code == 302
    MAIL.run_queued()
    (mail,) = mailoutbox
    link = f"/me/{entry.player.key}/"
    assert (mail.to, link in mail.body) == (["ann@example.org"], True)
    assert phone.get(link)["Location"] == page_of(entry)
    assert phone.post(page_of(entry), {"event": "open"})["Location"] == hall.url("me/")
    replace_link(entry, by=hall.organiser)
    assert [phone.get(path).status_code for path in (link, page_of(entry))] == [404, 404]


def test_only_the_owner_redirects_a_personal_link_by_changing_an_entrys_address(hall, ann):
    entry = hall["Ann Lee"]

    def mailed_to():
        return Player.objects.get(pk=entry.player_id).email

    def edit(address, by):
        edit_entry(entry, EntryDetails("Ann Lee", email=address), fixed_table=None, user=None, by=by)
        return mailed_to()

    assert edit("ann@example.org", hall.scorekeeper) == "ann@example.org"
    assert edit("staff@example.org", hall.scorekeeper) == ""
    assert edit("lee@example.org", hall.organiser) == "lee@example.org"
    change_own_address(entry, "staff@example.org", by=Actor(entry=entry))
    assert mailed_to() == ""


def test_a_mail_holds_no_link_of_an_address_that_only_looks_alike(hall, settings, mailoutbox):
    settings.SENDS_MAIL, imitation = True, "cy@ma\N{LATIN SMALL LETTER DOTLESS I}l.example"
    Player.objects.update(email="cy@mail.example")
    Player.objects.filter(pk=hall.add("Di").player_id).update(email=imitation)
    mail_personal_links(imitation)
    MAIL.run_queued()
    (mail,) = mailoutbox
    assert [hall[name].player.key in mail.body for name in ("Di", "Bo Bell")] == [True, False]


def test_typing_anothers_name_and_address_does_not_get_a_merge_ticked(hall, ann):
    finish_event(hall.play_rounds(1).event, by=hall.organiser)
    spring, desk = next_event(hall, names=["Cy"]), hall.browser(hall.organiser)
    signed_up(spring, "Ann Lee", email="ann@example.org")

    def is_ticked():
        return form_on(desk, "/players/", "Save these").values["pair-0"][0].startswith("same")

    assert not is_ticked()
    check_in(spring["Ann Lee"], by=spring.organiser)
    finish_event(spring.play_rounds(1).event, by=spring.organiser)
    assert is_ticked()


def test_a_public_history_names_only_what_its_events_make_public(hall, ann):
    finish_event(hall.play_rounds(1).event, by=hall.organiser)
    sign_up_form(spring := next_event(hall), ann).send(ann)
    Event.objects.filter(pk=spring.event.pk).update(listed=True)
    page, words = page_of(hall["Ann Lee"]), ("Winter Open", "Bo Bell", "Spring Open", "Place 1 of 2", "15–5")

    def seen(reader):
        text = reader.get(page).text
        return [word for word in words if word in text]

    assert (seen(ann), Client().get(page).status_code) == (list(words), 404)
    next(iter(forms_in(ann.get(page + "details/")))).typed(is_public="on").send(ann)
    assert seen(Client()) == ["Place 1 of 2", "15–5"]
    Event.objects.update(listed=True)
    assert seen(Client()) == ["Winter Open", "Bo Bell", "Place 1 of 2", "15–5"]
    assert Client().get(page + "details/").status_code == 404


def test_another_organiser_reaches_nothing_of_a_player_even_with_the_archive(hall, ann):
    other, player = Tournament(["Ann Lee"], pack="swiss", slug="other"), hall["Ann Lee"].player
    next_event(hall, "secret", ["Di"])
    rival, own = other.browser(other.organiser), page_of(other["Ann Lee"], "manage/")
    assert "ann@example.org" in hall.browser(hall.organiser).get("/players/").text
    assert (
        "ann@example.org" not in rival.get("/players/").text + sign_up_form(other, ann).element.text_content()
    )
    assert "player" not in sign_up_form(other, ann).values
    for part in ("", "details/", "manage/"):
        assert rival.post(page_of(hall["Ann Lee"], part), {"link": "1"}).status_code == 404
    assert rival.post(own, {"merge": player.pk}).status_code == 409
    body = {"name": "Ann", "player": str(player.pk)}
    assert other.api(other.organiser).post(other.api_url("entries/"), body).status_code == 400

    copy = import_archive(archive_of(hall.event, hall.organiser), user=other.organiser.user)
    theirs = copy.entries.get(name="Ann Lee").player
    assert (theirs.identity, theirs.owner) == (player.identity, other.organiser.user)
    assert (theirs.pk != player.pk, theirs.key != player.key, player.entries.count()) == (True, True, 1)
    assert hall.event in counted_events()


def test_an_event_carried_away_and_back_keeps_its_players_and_counts_once(hall, ann):
    laptop, before = Tournament(slug="laptop"), archive_of(hall.event, hall.organiser)
    laptop.event = import_archive(archive_of(hall.event, hall.organiser), user=laptop.organiser.user)
    laptop.scorekeeper = laptop.organiser
    laptop.play_rounds(1)
    back = import_archive(archive_of(laptop.event, laptop.organiser), user=hall.organiser.user)
    import_archive(before, user=hall.organiser.user)
    copy = copy_event(hall.event, "Spring", by=hall.organiser)
    assert set(counted_events().filter(owner=hall.organiser.user)) == {back, copy}
    assert back.entries.get(name="Ann Lee").player == hall["Ann Lee"].player
    assert ann.get(page_of(hall["Ann Lee"])).text.count("Winter Open") == 1


def test_staff_enter_a_player_through_the_api(hall):
    spring, body = next_event(hall), {"name": "Bo", "player": str(hall["Bo Bell"].player_id)}
    api, url = spring.api(spring.organiser), spring.api_url("entries/")
    assert spring.api().post(url, body).status_code in (401, 403)
    assert api.post(url, body).json()["player"] == body["player"]
    assert api.post(url, body).status_code == 409
    assert api.post(url, body | {"player": str(uuid4())}).status_code == 400
    assert "player" not in api.get(url).json()["results"][0]


def test_earlier_events_are_brought_in_matched_on_request_and_split_again(hall, ann):
    spring, owner = next_event(hall, names=["LEE, Ánn", "Cy"]), hall.organiser.user
    Player.objects.filter(entries__event=spring.event).delete()
    desk = hall.browser(hall.organiser)
    desk.post("/players/", {"bring_in": "spring"})
    (pair,) = suggestions(known_players(owner))
    assert (pair.later.player.name, pair.is_likely, players_of(owner).count()) == ("LEE, Ánn", False, 4)

    Event.objects.update(state="finished")
    desk.post("/players/", {"pair-0": f"same {pair.earlier.as_shown} {pair.later.as_shown}"})
    other_phone, later = Client(), spring["LEE, Ánn"]
    assert other_phone.get(f"/me/{pair.later.player.key}/")["Location"] == page_of(hall["Ann Lee"])
    assert (later.player, len(spring.logged("player.merged"))) == (pair.earlier.player, 1)
    assert desk.post(page_of(later, "manage/"), {"merge": spring["Cy"].player_id}).status_code == 409

    desk.post(page_of(later, "manage/"), {"events": later.pk})
    assert page_of(later) != page_of(hall["Ann Lee"])
    assert other_phone.get(page_of(hall["Ann Lee"])).status_code == 404
    assert "The same person?" not in desk.get("/players/").text
    assert "Split" in desk.get(spring.url("log/")).text


def test_two_who_are_told_apart_are_not_suggested_again_even_after_a_merge(hall):
    spring, summer = (
        next_event(hall, slug, [name]) for slug, name in (("spring", "Bo Bell"), ("summer", "bo bell"))
    )
    desk = hall.browser(hall.organiser)
    form = form_on(desk, "/players/", "Save these")
    form.typed(**{"pair-0": form.values["pair-0"][0].replace("later", "apart")}).send(desk)
    assert "pair-1" not in form_on(desk, "/players/", "Save these").values
    merge_players(summer["bo bell"].player_id, spring["Bo Bell"].player_id, owner=hall.organiser.user)
    assert "The same person?" not in desk.get("/players/").text


def test_erasing_reaches_every_event_or_none(hall, ann):
    spring, desk = next_event(hall, names=["Annie Lee"]), hall.browser(hall.organiser)
    merge_players(hall["Ann Lee"].player_id, spring["Annie Lee"].player_id, owner=hall.organiser.user)
    import_archive(archive_of(hall.event, hall.organiser), user=hall.organiser.user)
    page, erase = page_of(hall["Ann Lee"], "manage/"), {"erase": "1", "typed_name": "ann lee"}
    hall.play_rounds(1)
    assert desk.post(page, erase).status_code == 409
    finish_event(hall.event, by=hall.organiser)
    assert desk.post(page, erase | {"typed_name": "Bo"}).status_code == 400
    assert Entry.objects.filter(name__contains="Lee").count() == 3

    assert desk.post(page, erase).status_code == 302
    assert not Entry.objects.filter(name__contains="Lee").exists()
    assert [player.name for player in Player.objects.all()] == ["Bo Bell"]
    assert "Bring them in" not in desk.get("/players/").text
    assert len(hall.standings) == 2


def test_a_player_goes_with_their_last_event(hall, ann):
    sign_up_form(next_event(hall), ann).send(ann)
    delete_event(hall.event, "Winter Open", by=hall.organiser)
    assert [player.name for player in Player.objects.all()] == ["Ann Lee"]
