import io
import json
import zipfile

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

from exchange.archives.contents import archived_columns, archived_models
from exchange.archives.declared import ARCHIVED, COLUMNS_LEFT_OUT, TABLES_LEFT_OUT
from exchange.archives.writing import write_archive
from exchange.event_rows import columns, rows_of
from exchange.return_codes import entry_with_code, shown_code
from hall.data.archives import open_archive
from pairing import engine
from pairing.services.jobs import request_pairing, run_queued
from rosters.models import Upload
from rulepacks.errors import Refusal
from tests.support.busy_event import PHOTO, busy_event
from tests.support.cast import Tournament
from tournament.access import actor_in
from tournament.errors import Forbidden, Invalid
from tournament.models import Event, Game, Invitation, User
from tournament.queries.event_state import load_event_state
from tournament.queries.standings import standings
from tournament.services.conduct import record
from tournament.services.private_links import replace_link
from tournament.services.sheets import forfeit_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def hall():
    return busy_event()


def archive_of(event, user):
    file = io.BytesIO()
    write_archive(event, file, by=actor_in(event, user=user))
    return file.getvalue()


def copy_of(hall, content=None, slug=""):
    user = hall.organiser.user
    return open_archive(io.BytesIO(content or archive_of(hall.event, user)), user=user, slug=slug)


def ranking(event):
    return [(row.rank, str(row.entry), dict(row.metrics)) for row in standings(load_event_state(event))]


def altered(content, change, name="event.json"):
    source, file = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(file, "w") as target:
        for member in source.namelist():
            data = source.read(member)
            if member == name:
                change(data := json.loads(data))
                data = json.dumps(data)
            target.writestr(member, data)
    return file.getvalue()


def test_every_table_is_archived_or_left_out_for_a_reason(hall):
    own = {m._meta.label_lower for m in apps.get_models() if not m.__module__.startswith("django.")}
    of_the_installation = {
        "tournament.user",
        "tournament.apitoken",
        "tournament.player",  # an archive holds each entry's player as an identity alone
        "tournament.differentpeople",
        "tournament.season",
        "tournament.outsideresult",
        "tournament.formsubmission",
        "tournament.spentallowance",
        "tournament.pushjob",
        "tournament.usedpass",
        "exchange.unfinishederasure",
        "exchange.importjob",
        "exchange.importfile",
        "rosters.catalogueversion",  # an archive holds those that its event pins
    }
    assert own == {*archived_models(), *TABLES_LEFT_OUT, *of_the_installation}
    every_column = {f"{label}.{c.name}" for label, model in archived_models().items() for c in columns(model)}
    assert set(COLUMNS_LEFT_OUT) <= every_column
    assert [label for label, model in archived_models().items() if not rows_of(hall.event, model)] == []


def test_exactly_the_declared_columns_are_archived():
    archived = {label: set(archived_columns(model)) for label, model in archived_models().items()}
    assert archived == {label: set(names.split()) for label, names in ARCHIVED.items()}


def test_no_archive_is_written_while_a_column_or_a_table_is_undeclared(hall, monkeypatch):
    for declared, undeclared in (("event entry", "title"), ("", "entry, event, title")):
        monkeypatch.setitem(ARCHIVED, "tournament.award", declared)
        archived_columns.cache_clear()
        with pytest.raises(ImproperlyConfigured, match=f"tournament.award .* secret: {undeclared}"):
            archive_of(hall.event, hall.organiser.user)


def test_a_column_that_may_hold_a_secret_has_been_thought_about():
    archived = [
        f"{label}.{name}" for label, model in archived_models().items() for name in archived_columns(model)
    ]
    assert [
        name for name in archived if name.endswith(("key", "token", "password", "digest", "secret"))
    ] == []


def test_it_holds_no_key_password_or_code(hall):
    invitation = Invitation.objects.create(event=hall.event, role="judge", expires_at=hall.event.created_at)
    text = (
        zipfile.ZipFile(io.BytesIO(archive_of(hall.event, hall.organiser.user))).read("event.json").decode()
    )
    ann, user = hall["Ann"], hall.judge.user
    secrets = [
        ann.key,
        shown_code(ann),
        shown_code(ann).replace("-", ""),
        invitation.key,
        user.password,
        user.email,
    ]
    assert user.name in text
    assert [secret for secret in secrets if secret in text] == []


def test_only_an_organiser_gets_it_or_imports_it(hall):
    with pytest.raises(Forbidden):
        archive_of(hall.event, hall.judge.user)
    with pytest.raises(Forbidden):
        open_archive(io.BytesIO(archive_of(hall.event, hall.organiser.user)), user=hall.judge.user, slug="")


def test_ids_are_kept_where_they_are_free(hall):
    content, before = archive_of(hall.event, hall.organiser.user), ranking(hall.event)
    ids = set(hall.event.entries.values_list("pk", flat=True))
    hall.event.delete()
    event = copy_of(hall, content)
    assert set(event.entries.values_list("pk", flat=True)) == ids
    assert ranking(event) == before
    assert archive_of(event, hall.organiser.user) == content


def test_copies_beside_the_original_are_whole_and_give_the_same_archive(hall):
    user = hall.organiser.user
    content = archive_of(hall.event, user)
    copies = [copy_of(hall, content), copy_of(hall, content)]
    assert [event.slug for event in copies] == ["winter-open", "winter-open-2"]
    for event in copies:
        assert ranking(event) == ranking(hall.event)
        assert archive_of(event, user) == content == archive_of(hall.event, user)
        assert bytes(Upload.objects.get(version__entry__event=event, name="list.png").content) == PHOTO
        assert rows_of(event, Game).filter(is_void=True).count() == 1
        assert [post.user for post in event.staff.all()] == [user]
        assert "Jude-open" in hall.browser(hall.organiser).get(f"/e/{event.slug}/log/").text


def test_a_copy_keeps_choices_and_bonus_points():
    hall = Tournament(2, pack="kill-team-2024")
    game = hall.send(hall.pair()[0], {"tac_op": 5, "primary_op": "tac"}, {})
    record(game.b, "bonus", "Painted.", amount=4, by=hall.judge)
    rows = standings(load_event_state(copy_of(hall, archive_of(hall.event, hall.organiser.user))))
    assert [(row.metrics["points"], row.metrics["vp"]) for row in rows] == [(4, 0), (3, 8)]


def test_a_copy_replays_its_draws_and_plays_on(hall):
    event = copy_of(hall)
    by = actor_in(event, user=hall.organiser.user)
    for view in load_event_state(event).pods[0].rounds:
        replayed = engine.draw(engine.from_file(view.round.draw.file))
        played = {frozenset(str(entry.pk) for entry in game.players) for game in view.games if game.b}
        assert {frozenset((pair.a, pair.b)) for pair in replayed.pairs} == played
    for game in load_event_state(event).games_out:
        forfeit_game(event, game.id, [game.a.pk], by=by)
    request_pairing(event, by=by, publish=True, force=True)
    run_queued()
    assert (len(load_event_state(event).pods[0].published), len(hall.state.pods[0].published)) == (4, 3)


def test_a_return_code_works_after_two_moves_until_the_link_is_replaced(hall):
    code, user = shown_code(hall["Ann"]), hall.organiser.user
    assert entry_with_code(hall.event, code.lower().replace("-", " ").replace("0", "o")) == hall["Ann"]
    back_home = copy_of(hall, archive_of(copy_of(hall), user))
    ann = entry_with_code(back_home, code)
    assert (ann.name, ann.event, shown_code(ann)) == ("Ann", back_home, None)
    assert ann.key != hall["Ann"].key
    replace_link(ann, by=actor_in(back_home, user=user))
    with pytest.raises(Invalid, match="No player here has that code"):
        entry_with_code(back_home, code)
    assert entry_with_code(back_home, shown_code(ann)) == ann


def test_a_column_that_an_older_archive_lacks_takes_its_default(hall):
    content = altered(
        archive_of(hall.event, hall.organiser.user),
        lambda data: data["tables"]["tournament.event"][0].pop("time_zone"),
    )
    assert copy_of(hall, content).time_zone == "UTC"


def test_a_damaged_or_newer_archive_is_refused_whole(hall):
    sound = archive_of(hall.event, hall.organiser.user)

    def first_row(table, **values):
        return altered(sound, lambda data: data["tables"][table][0].update(values))

    newer_pack = json.dumps(json.loads(hall.event.pack_json) | {"mascots": 4})
    middle = len(sound) * 2 // 3
    cases = [
        (b"Name,Faction", "not a Musterhall archive"),
        (sound[:middle], "damaged: it is cut short"),
        (sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :], "damaged: event.json"),
        (
            altered(sound, lambda data: data.update(format="musterhall-archive/3"), "manifest.json"),
            "newer.*format is 3",
        ),
        (
            altered(sound, lambda data: data.update(format="musterhall-backup/1"), "manifest.json"),
            "is a Musterhall backup",
        ),
        (altered(sound, lambda data: data["tables"].update(teams=[])), "newer.*table, teams"),
        (altered(sound, lambda data: data.pop("staff")), "staff is missing"),
        (altered(sound, lambda data: data["tables"]["tournament.event"].clear()), "exactly one event"),
        (first_row("tournament.entry", mascot=1), "newer.*column, mascot"),
        (first_row("tournament.event", pack_json=newer_pack), "newer.*rule pack"),
        (
            first_row("tournament.event", pack_json='{"format": "musterhall-pack/99"}'),
            "rule pack is from a newer.*99",
        ),
        (first_row("tournament.event", pack_json="{}"), "rule pack cannot be read"),
        (first_row("tournament.event", time_zone="Mars"), "time zone cannot be read"),
        (first_row("tournament.entry", name="A\x00"), "not text"),
        (first_row("tournament.entry", name=None), "row 1 of tournament.entry is incomplete"),
        (first_row("tournament.entry", status="asleep"), "its status is not valid"),
        (first_row("tournament.entry", id=7), "an id of tournament.entry"),
        (
            first_row("tournament.seat", stage=hall.event.stages.get().pk + 7),
            "its stage is not in the archive",
        ),
        (first_row("tournament.logline", action="event.exploded"), "its log and pairings cannot be read"),
        (first_row("rosters.upload", content="uploads/lost"), "uploads/lost is missing"),
        (first_row("pairing.draw", file={}), "its draws cannot be read"),
    ]
    accounts = User.objects.count()
    for content, reason in cases:
        with pytest.raises(Refusal, match=reason):
            copy_of(hall, content)
    with pytest.raises(Invalid, match="Another event has the address 'open'"):
        copy_of(hall, sound, slug="open")
    assert (Event.objects.count(), User.objects.count()) == (1, accounts)
