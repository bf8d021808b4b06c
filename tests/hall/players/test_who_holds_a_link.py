"""Nobody but a player and their owner comes to hold the player's personal link."""

import io

import pytest
from django.test import Client

from exchange.archives.writing import write_archive
from exchange.services.archives import import_archive
from hall.mail.delivery import MAIL
from tests.hall.players.club import next_event, page_of, sign_up_form, signed_up
from tests.support.cast import Tournament
from tests.support.forms import form_on
from tournament.access import Actor
from tournament.errors import Conflict
from tournament.models import Entry, Event, Player
from tournament.services.change import changing
from tournament.services.entries import EntryDetails, Partner, add_entries, sign_up
from tournament.services.matching import bring_in, merge_players, split_player
from tournament.services.personal_links import correct_player, mail_personal_links
from tournament.services.private_links import replace_link

pytestmark = pytest.mark.django_db
THEIRS = "sam@example.org"  # not the player's
WALK_IN = EntryDetails("Ann", email=THEIRS)


@pytest.fixture
def hall():
    return Tournament(["Bo"], pack="swiss")


@pytest.fixture
def is_mailed(settings, mailoutbox):
    def ask(address=THEIRS):
        settings.SENDS_MAIL = True
        mail_personal_links(address)
        MAIL.run_queued()
        return any(mail.to == [address] and "/me/" in mail.body for mail in mailoutbox)

    return ask


def has_come(hall):
    hall.event.entries.update(checked_in=True)
    Event.objects.filter(pk=hall.event.pk).update(state="finished")


def at_the_desk(hall):
    sign_up(hall.event, WALK_IN, by=hall.scorekeeper)


def from_a_sheet(hall):
    with changing(hall.event, hall.scorekeeper) as change:
        add_entries(change, [WALK_IN], checked_in=False)


def on_the_public_form(hall):
    desk = hall.browser(hall.scorekeeper)
    form = sign_up_form(hall, desk).typed(name="Ann", email=THEIRS)
    form.send(desk)
    form.send(signed_out := Client())
    assert signed_out.get(page_of(hall["Ann"])).status_code == 404


def as_a_partner(hall):
    doubles = Tournament(pack="swiss", rules={"teams.doubles": True, "points_limit": 2000}, slug="doubles")
    sign_up(doubles.event, EntryDetails("Sam", partner=Partner("Ann", email=THEIRS)), by=Actor())


def brought_in(hall):
    at_the_desk(hall)
    Player.objects.all().delete()
    assert bring_in(hall.event, by=hall.organiser) == 2


def from_an_archive(hall):
    at_the_desk(hall)
    write_archive(hall.event, file := io.BytesIO(), by=hall.organiser)
    import_archive(io.BytesIO(file.getvalue()), user=Tournament(slug="other").organiser.user)


def merged_and_split(hall):
    at_the_desk(hall)
    spring, owner = next_event(hall), hall.organiser.user
    later = sign_up(spring.event, WALK_IN, by=spring.organiser, player=hall["Ann"].player)
    split_player(later.player_id, [str(later.pk)], owner=owner)
    merge_players(hall["Ann"].player_id, spring["Ann"].player_id, owner=owner)


@pytest.mark.parametrize(
    "way",
    [
        at_the_desk,
        from_a_sheet,
        on_the_public_form,
        as_a_partner,
        brought_in,
        from_an_archive,
        merged_and_split,
    ],
)
def test_an_address_that_someone_else_typed_is_mailed_no_personal_link(hall, is_mailed, way):
    way(hall)
    assert Entry.people.filter(email=THEIRS).exclude(player=None).exists()
    assert not is_mailed()


def test_staff_who_enter_a_player_by_their_id_get_only_that_entry(hall, is_mailed):
    signed_up(spring := next_event(hall), "Ann", email="ann@example.org", club="Leeds")
    body = {"name": "A", "email": THEIRS, "player": str(spring["Ann"].player_id)}
    answer = hall.api(hall.scorekeeper).post(hall.api_url("entries/"), body)
    phone, summer = hall.browser(hall["A"]), next_event(hall, "summer")
    seen = answer.text + phone.get(summer.url()).text
    assert (answer.status_code, "ann@" in seen, "Leeds" in seen) == (201, False, False)
    sign_up_form(summer, phone).send(phone)
    assert (phone.get(page_of(spring["Ann"])).status_code, is_mailed()) == (404, False)


def test_an_address_that_the_owner_gives_is_mailed_it(hall, is_mailed):
    sign_up(hall.event, WALK_IN, by=hall.organiser)
    desk = hall.browser(hall.organiser)
    form_on(desk, page_of(hall["Bo"], "manage/"), "Save").typed(email="bo@example.org").send(desk)
    assert (is_mailed(), is_mailed("bo@example.org"), len(hall.logged("entry.link_shown"))) == (True, True, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_gives_nothing_to_someone_who_only_signed_up_under_the_name(hall, is_mailed, order):
    ann, spring, impostor = signed_up(hall, "Ann"), next_event(hall), Client()
    has_come(hall)
    form = sign_up_form(spring, impostor).typed(name="Ann", email=THEIRS)
    form.send(impostor)
    merge_players(*[hall["Ann"].player_id, spring["Ann"].player_id][::order], owner=hall.organiser.user)
    form.send(impostor)
    assert [phone.get(page_of(hall["Ann"])).status_code for phone in (ann, impostor)] == [200, 404]
    assert not is_mailed()


def test_a_link_that_the_desk_replaces_is_not_mailed_to_an_address_that_its_holder_gave(hall, is_mailed):
    thief = signed_up(hall, "Ann", email="ann@example.org")
    form_on(thief, page_of(hall["Ann"], "details/"), "Save").typed(email=THEIRS).send(thief)
    replace_link(hall["Ann"], by=hall.scorekeeper)
    assert not is_mailed()


def test_replacing_ones_link_shuts_out_a_repeated_sign_up_and_entries_that_it_opened(hall):
    borrowed, own, thief = Client(), Client(), Client()
    form = sign_up_form(hall, borrowed).typed(name="Ann")
    form.send(borrowed)
    page, spring = page_of(hall["Ann"]), next_event(hall)
    for phone in (own, thief):
        phone.get(f"/me/{hall['Ann'].player.key}/")
    sign_up_form(spring, own).send(own)
    thief.post(page, {"event": "spring"})
    assert thief.get(spring.url("me/")).status_code == 200
    form_on(own, page + "details/", "Replace").send(own)
    form.send(borrowed)
    assert [phone.get(page).status_code for phone in (own, borrowed, thief)] == [200, 404, 404]
    own.post(page, {"event": "spring"})
    assert [phone.get(spring.url("me/")).status_code for phone in (own, thief)] == [200, 403]


def test_a_split_shuts_each_out_of_the_entry_of_the_other_that_they_opened(hall):
    first, spring, owner = signed_up(hall, "Ann"), next_event(hall, names=["Ann"]), hall.organiser.user
    has_come(hall)
    kept = merge_players(hall["Ann"].player_id, spring["Ann"].player_id, owner=owner)
    first.post(page_of(hall["Ann"]), {"event": "spring"})
    assert first.get(spring.url("me/")).status_code == 200
    split_player(kept.pk, [str(spring["Ann"].pk)], owner=owner)
    assert [first.get(event.url("me/")).status_code for event in (hall, spring)] == [200, 403]


def test_an_owner_who_has_left_an_events_staff_cannot_get_at_its_links(hall):
    owner, mine = hall.organiser.user, next_event(hall, names=["Olive"])["Olive"]
    hall.event.staff.filter(user=owner).delete()
    with pytest.raises(Conflict, match="no longer on its staff"):
        merge_players(mine.player_id, hall["Bo"].player_id, owner=owner)
    with pytest.raises(Conflict, match="no longer on its staff"):
        correct_player(hall["Bo"].player_id, name="Bo", email=THEIRS, owner=owner)
