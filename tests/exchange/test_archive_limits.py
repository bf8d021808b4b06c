"""Archives go out and come in a piece at a time, and one that no event could give is refused."""

import asyncio
import io
import random
import tracemalloc
import zipfile

import pytest

from exchange.archives import limits
from exchange.archives.reading import read_archive
from exchange.archives.spool import scratch_file
from hall.data.archives import open_archive
from musterhall.server.threads import PIECE_BYTES, DjangoThreads
from musterhall.server.turns import Turns
from rosters.models import RosterVersion, Upload
from rosters.services.handing_in import hand_in_file
from rulepacks.errors import Refusal
from tests.exchange.test_archives import archive_of
from tests.support.cast import Tournament, account
from tournament.access import Actor

MB = 2**20


def made_up(content, *, compression=zipfile.ZIP_STORED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        archive.writestr("manifest.json", '{"format": "musterhall-archive/2"}')
        archive.writestr("event.json", content)
    return io.BytesIO(file.getvalue())


def table(label, rows):
    return '{"tables": {"tournament.event": [{"id": 1}], "' + label + '": [' + rows + "]}}"


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def with_photos(photos):
    hall = Tournament(["Ann"], pack="swiss")
    for number, content in enumerate(photos, 1):
        version = RosterVersion.objects.create(entry=hall["Ann"], number=number)
        Upload.objects.create(version=version, name="list.png", media_type="image/png", content=content)
    return hall


def test_one_that_has_shrunk_as_no_event_does_is_refused_unread():
    file = made_up(table("tournament.entry", "{}," * 3 * MB + "{}"), compression=zipfile.ZIP_DEFLATED)
    with scratch_file() as spool, pytest.raises(Refusal, match="too much for a file of its size"):
        read_archive(file, spool=spool)


def test_so_is_one_that_grows_by_too_much(monkeypatch):
    monkeypatch.setattr(limits, "MOST_GROWTH_BYTES", MB)
    file = made_up(" " * 2 * MB, compression=zipfile.ZIP_DEFLATED)
    with scratch_file() as spool, pytest.raises(Refusal, match="unpacks to more than 1 MB"):
        read_archive(file, spool=spool)


@pytest.mark.parametrize(
    ("label", "rows", "reason"),
    [
        ("tournament.entry", "{}," * 1000 + "{}", "row 1 of tournament.entry has no id"),
        ("tournament.entry", '{"id": 1},' * 12_000 + '{"id": 1}', "12,000 entries at most"),
        ("tournament.sheet", '{"id": [' + "{}," * 3000 + "1]}", "tournament.sheet is larger than"),
        ("tournament.sheet", '{"id": ' + "[" * 300 + "]" * 300 + "}", "tournament.sheet is larger than"),
        ("tournament.sheet", '{"id": "' + "a" * 9 * MB + '"}', "tournament.sheet is larger than"),
        ("tournament.seat", '{"id": 1},' * 30_000 + '{"id": 1}', "tournament.seat is larger than"),
        ("tournament.seat", '{"id": 1, "side": ' + "1" * 5000 + "}", "event.json cannot be read"),
        ("tournament.seat", '{"id": NaN}', "event.json cannot be read"),
        ("tournament.seat", "]" + "".join(f', "{n}": []' for n in range(300))[:-1], "is larger than"),
    ],
    ids=lambda value: value[:24],
)
def test_a_part_that_is_past_its_limit_is_refused(label, rows, reason, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TOKENS", 100_000)
    with scratch_file() as spool, pytest.raises(Refusal, match=reason):
        read_archive(made_up(table(label, rows)), spool=spool)


def test_tables_are_not_held_in_memory():
    rows = ",".join(f'{{"id": {n}, "reason": "{"a" * 10_000}"}}' for n in range(2000))
    people = ', "staff": [], "return_codes": {}, "playing_staff": {}, "return_code_salt": "' + "0" * 32 + '"}'
    file = made_up(table("tournament.logline", rows)[:-1] + people)

    def read():
        with scratch_file() as spool:
            assert read_archive(file, spool=spool).tables.count("tournament.logline") == 2000

    assert peak_bytes(read) < 4 * MB


def imported(content):
    return open_archive(io.BytesIO(content), user=account("Una", creates_events=True), slug="")


@pytest.mark.django_db
def test_one_upload_is_named_only_as_often_as_the_archives_size_allows(monkeypatch):
    hall = with_photos([bytes(400_000)] * 30)
    event = imported(archive_of(hall.event, hall.organiser.user))
    assert Upload.objects.filter(version__entry__event=event).count() == 30
    monkeypatch.setattr("exchange.archives.writing.padding_for", lambda packed, unpacked: 0)
    with pytest.raises(Refusal, match="too much for a file of its size"):
        open_archive(
            io.BytesIO(archive_of(hall.event, hall.organiser.user)), user=hall.organiser.user, slug=""
        )


@pytest.mark.django_db
@pytest.mark.parametrize("most_growth", [limits.MOST_GROWTH_BYTES, MB])
@pytest.mark.slow
def test_rosters_that_shrink_as_a_bomb_does_are_imported_again(most_growth, monkeypatch):
    monkeypatch.setattr(limits, "MOST_GROWTH_BYTES", most_growth)
    hall = Tournament(["Ann"], pack="swiss")
    for number in range(12):
        text = f"v{number}\n" + ("a" * 1900 + "\n") * 260
        hand_in_file(hall["Ann"], text.encode(), "list.txt", by=Actor(entry=hall["Ann"]))
    content = archive_of(hall.event, hall.organiser.user)
    event = imported(content)
    assert event.entries.get().rosters.count() == 12
    assert "padding" in zipfile.ZipFile(io.BytesIO(content)).namelist()
    assert archive_of(event, event.staff.get().user) == content


@pytest.mark.django_db
def test_an_event_that_is_full_and_has_had_withdrawals_is_imported_again(monkeypatch):
    for module in ("tournament.services.entries", "exchange.archives.reading"):
        monkeypatch.setattr(f"{module}.MOST_ENTRIES", 2)
    monkeypatch.setattr(limits, "MOST_OTHER_TOKENS", 10)
    hall = Tournament(["Ann"])
    for number in range(10):
        hall.drop(hall.add(f"Gone {number}"))
    hall.add("Bo")
    assert imported(archive_of(hall.event, hall.organiser.user)).entries.count() == 12


@pytest.mark.django_db
def test_the_page_and_the_api_hold_one_photo_at_a_time_and_the_server_one_piece(monkeypatch):
    hall = with_photos(random.Random(n).randbytes(MB) for n in range(20))
    downloads = (
        (hall.browser(hall.organiser), hall.url("staff/settings/data/archive/")),
        (hall.api(hall.organiser), hall.api_url("archive/")),
    )
    server, responses, sent = DjangoThreads(1, Turns(head_start=1, most_refreshes=1, patience=1)), [], []
    monkeypatch.setattr(server, "_response_to", lambda scope, body: responses.pop())

    async def send(message):
        sent.append(len(message.get("body", b"")))

    for client, url in downloads:

        def download(client=client, url=url):
            responses.append(client.get(url, headers={"Accept-Encoding": "gzip"}))
            length = int(responses[0]["Content-Length"])
            sent.clear()
            asyncio.run(server({"method": "GET", "headers": []}, io.BytesIO(), send))
            assert (sum(sent), max(sent), length > 20 * MB) == (length, PIECE_BYTES, True)

        client.get(hall.url())  # so that what is loaded once is not counted
        assert peak_bytes(download) < 10 * MB
