"""Who is told what: the views begin the streams, and the watcher is made to look after each write."""

import json
from contextlib import ExitStack

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import OperationalError

from hall.live.streams import Audience
from musterhall.server import listeners, watcher
from tests.support.cast import Tournament
from tournament.access import Actor
from tournament.models import Event
from tournament.queries import news
from tournament.services.announcements import announce
from tournament.services.deleting_entries import delete_entry
from tournament.services.private_links import replace_link

pytestmark = pytest.mark.django_db


def parsed(text):
    """Each message's data by its name. A comment is named "comment"."""
    messages = {}
    for block in filter(None, text.decode().split("\n\n")):
        fields = dict(line.split(": ", 1) for line in block.split("\n"))
        name = "comment" if "" in fields else fields.get("event", "version")
        messages[name] = json.loads(fields.get("data", "null"))
    return messages


class Server:
    """A watcher that looks only when it is asked to, and reads in the test's own transaction."""

    def __init__(self, hall, monkeypatch, stack):
        self.hall, self.now, self.sent, self._stack = hall, 0, b"", stack
        monkeypatch.setattr(watcher, "monotonic", lambda: self.now)
        monkeypatch.setattr(watcher, "close_old_connections", lambda: None)
        monkeypatch.setattr(watcher, "LOOK_SECONDS", 3600)
        self._watcher = watcher.Watcher(sync_to_async(watcher.read_news))

    def begin(self, who=None, watching="entry"):
        path = self.hall.url(f"stream/{watching}/") if watching else self.hall.api_url("stream/")
        response = self.hall.browser(who).get(path, headers={"Accept-Encoding": "gzip"})
        first = b"".join(response)
        self.sent += first
        return response.subscription, parsed(first)

    def join(self, subscription):
        async def join():
            return self._stack.enter_context(self._watcher.listening(subscription))

        return async_to_sync(join)()

    def listen(self, who=None, watching="entry"):
        return self.join(self.begin(who, watching)[0])

    def look(self, *listening):
        """What each was told, or "closed"."""

        async def heard(listener):
            listener.tell("nothing", b"")
            messages = await listener.next_messages()
            self.sent += messages
            return "closed" if listener.is_closed else parsed(messages)

        async def look():
            await self._watcher.look()
            return [await heard(listener) for listener in listening]

        return async_to_sync(look)()


@pytest.fixture
def serve(monkeypatch):
    with ExitStack() as stack:
        yield lambda hall: Server(hall, monkeypatch, stack)


def version(hall):
    return Event.objects.get(pk=hall.event.pk).version


def test_a_program_is_sent_the_version_at_once_and_when_it_rises_and_a_comment_meanwhile(serve):
    server = serve(hall := Tournament(4))
    subscription, first = server.begin(watching=None)
    assert first == {"version": {"version": version(hall)}}
    program = server.join(subscription)
    assert server.look(program) == [{}]
    announce(hall.event, "Lunch.", by=hall.judge)
    announce(hall.event, "Tea.", by=hall.judge)
    assert server.look(program) == [{"version": {"version": version(hall)}}]
    server.now += watcher.BEAT_SECONDS
    assert server.look(program) == [{"comment": None}]


@pytest.mark.parametrize("few", [news.FEW, 0], ids=["read one by one", "read together"])
def test_a_round_brings_each_phone_its_table_and_opponent_and_a_time_to_spread_over(serve, monkeypatch, few):
    monkeypatch.setattr(news, "FEW", few)
    server = serve(hall := Tournament(["Ann", "Bo"]))
    phones = [server.listen(hall["Ann"]), server.listen(hall["Bo"], "standings")]
    [game] = hall.pair()
    ann, bo = server.look(*phones)
    assert ann == {
        "version": {"version": hall["Ann"].version, "within": 10},
        "game": {"game": str(game.id), "table": 1, "opponent": "Bo"},
    }
    assert bo["game"] == {"game": str(game.id), "table": 1, "opponent": "Ann"}
    assert server.begin(hall["Ann"])[1]["game"] == ann["game"]
    hall.settle()
    assert [told["game"] for told in server.look(*phones)] == [None, None]


def test_a_sheet_is_news_to_its_table_and_to_staff_and_to_nobody_else(serve):
    server = serve(hall := Tournament(4))
    one, two = hall.pair()
    listening = [server.listen(one.b), server.listen(hall.judge, "event")]
    listening += [server.listen(two.a), server.listen(None, "standings")]
    hall.send(one, 9, 3, by=Actor(entry=one.a))
    assert ["version" in told for told in server.look(*listening)] == [True, True, False, False]
    assert server.look(*listening) == [{}] * 4


def test_a_write_between_the_view_and_the_watcher_is_not_missed(serve):
    server = serve(hall := Tournament(4))
    early, (late, _) = server.listen(hall["P01"]), server.begin(hall["P02"])
    announce(hall.event, "Lunch.", by=hall.judge)
    server.look(early)
    told_early, told_late = server.look(early, server.join(late))
    assert (told_early, told_late["version"]["version"]) == ({}, version(hall))


def test_a_stream_carries_no_draft_and_nothing_of_anyone_but_the_name_of_its_players_opponent(serve):
    server = serve(hall := Tournament(["Ann", "Bo", "Cy", "Di"]))
    hall.event.entries.update(email="secret@example.org", faction="Secret", club="Secret")
    ann, strangers = server.listen(hall["Ann"]), [server.listen(None, what) for what in ("event", None)]
    hall.pair(publish=False)
    announce(hall.event, "Secret lunch.", by=hall.judge)  # so that every phone is told something
    assert server.look(ann)[0]["game"] is None
    assert server.begin(hall["Ann"])[1]["game"] is None
    hall.api(hall.organiser).post(hall.api_url(f"rounds/{hall.draft_ids[0]}/publish/"))
    server.now += 1
    own, *public = server.look(ann, *strangers)
    assert [list(told) for told in public] == [["version"]] * 2
    sent = server.sent.decode()
    assert [name for name in ("Bo", "Cy", "Di") if name in sent] == [own["game"]["opponent"]]
    private = [str(value) for entry in hall.event.entries.all() for value in (entry.key, entry.pk)]
    assert [secret for secret in ("ecret", *private) if secret in sent] == []


def test_a_link_that_was_replaced_or_whose_player_was_deleted_hears_no_more(serve):
    server = serve(hall := Tournament(4))
    old = hall.browser(hall["P01"])
    phones = [server.listen(hall[name]) for name in ("P01", "P02", "P03")]
    replace_link(hall["P01"], by=hall.organiser)
    assert server.look(*phones) == ["closed", {}, {}]
    assert old.get(hall.url("stream/entry/")).status_code == 403
    delete_entry(hall["P02"], by=hall.organiser)
    assert [told == "closed" for told in server.look(*phones[1:])] == [True, False]


def test_a_crowd_is_told_seldom_and_staff_at_once(serve, monkeypatch):
    monkeypatch.setattr(listeners, "CROWD_A_SECOND", 1)
    server = serve(hall := Tournament(4))
    listening = [server.listen(who, "event") for who in (None, hall["P01"], hall.judge)]
    assert [each.subscription.audience for each in listening] == [Audience.CROWD] * 2 + [Audience.PAGE]

    def after(seconds, text=""):
        server.now += seconds
        if text:
            announce(hall.event, text, by=hall.judge)
        return [told.get("version") for told in server.look(*listening)]

    def expected():
        return [{"version": version(hall), "within": 2000}] * 2, {"version": version(hall)}

    assert after(0, "Lunch.") == [*expected()[0], expected()[1]]
    assert after(9.5, "Tea.") == [None, None, expected()[1]]
    assert after(0.5) == [*expected()[0], None]


@pytest.mark.parametrize(("page", "audience"), [("projector/", Audience.PAGE), ("podium/", Audience.CROWD)])
def test_the_projector_does_not_wait_with_the_crowd(page, audience):
    hall = Tournament(2)
    stream = hall.browser().get(hall.url(page)).context["stream"]
    assert hall.browser().get(stream).subscription.audience is audience


def test_while_the_database_is_down_no_heartbeat_is_sent_and_afterwards_nothing_is_missed(serve, monkeypatch):
    server = serve(hall := Tournament(4))
    phone = server.listen(hall["P01"])
    announce(hall.event, "Lunch.", by=hall.judge)
    server.now += watcher.BEAT_SECONDS

    def fail(ids):
        raise OperationalError

    with monkeypatch.context() as down:
        down.setattr(watcher, "versions_of", fail)
        with pytest.raises(OperationalError):
            server.look()
    assert list(server.look(phone)[0]) == ["version", "game", "time"]


def test_streams_end_when_the_event_goes_back_to_a_backup(serve):
    server = serve(hall := Tournament(4))
    phone = server.listen(hall["P01"])
    Event.objects.update(version=1)
    assert server.look(phone) == ["closed"]


def test_an_idle_hall_costs_one_query_however_many_listen(serve, django_assert_num_queries):
    server = serve(hall := Tournament(8))
    phones = [server.listen(entry) for entry in hall.event.entries.all()]
    with django_assert_num_queries(1):
        assert server.look(*phones) == [{}] * 8
