"""The laptop's pages on a real server with two web processes, and through a tunnel to it."""

import asyncio
import io
import re
import socket
import sqlite3
import threading
import zipfile
from contextlib import closing, contextmanager, suppress

import httpx

from tests.support.at_the_laptop import client_from, scan, serve_on_wifi
from tests.support.processes import ROOT, is_listening, pull_the_plug, wait_until
from tests.support.remote import RemoteEvent

RELEASED = ROOT / "tests/exchange/stored/0.1.0/musterhall.sqlite3"


def hidden(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def backup_of(database, folder, change=""):
    (copy := folder / "copy.sqlite3").write_bytes(database.read_bytes())
    with closing(sqlite3.connect(copy)) as opened:
        opened.executescript(change)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as zipped:
        made = '"database": "sqlite", "made_at": "2026-03-01T10:00:00+00:00"'
        zipped.writestr("manifest.json", f'{{"format": "musterhall-backup/1", {made}}}')
        zipped.write(copy, "musterhall.sqlite3")
    return content.getvalue()


@contextmanager
def tunnel(port):
    """Passes bytes on from 127.0.0.1, as ``ssh -R`` would, and so adds no header."""

    async def pump(reader, writer):
        with closing(writer), suppress(OSError):
            while piece := await reader.read(65536):
                writer.write(piece)

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    with asyncio.Runner() as runner:
        server, done = runner.run(asyncio.start_server(join, "127.0.0.1")), threading.Event()
        thread = threading.Thread(target=runner.run, args=[asyncio.to_thread(done.wait, 60)])
        thread.start()
        with closing(server):
            try:
                yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            finally:
                done.set()
                thread.join()


def is_refused_from_elsewhere(laptop, link, olive):
    own_host = {"Host": f"localhost:{laptop.port}"}
    with client_from("127.0.0.2", laptop.url, headers=own_host, cookies=dict(olive.cookies)) as phone:
        assert {phone.get(path).status_code for path in (link, "/laptop/", "/laptop/backups/")} == {403}
    with tunnel(laptop.port) as url, client_from("127.0.0.2", url, headers=own_host) as stranger:
        token = hidden(stranger.get("/sign-in/"))
        for path in ("", "first-account/", "password/", "phones/", "backups/", "restore/", "stop/"):
            for answer in (stranger.get(f"/laptop/{path}"), stranger.post(f"/laptop/{path}", data=token)):
                assert (answer.status_code, "Only on the laptop" in answer.text) == (403, True)
    assert olive.get("/laptop/", headers={"Host": f"rebound.test:{laptop.port}"}).status_code == 400


def test_the_laptops_browser_alone_backs_up_restores_and_stops(laptop):
    laptop.start_with_an_organiser()
    server, link = serve_on_wifi(laptop, processes=2)
    link = httpx.URL(link).path
    olive = client_from("127.0.0.1", laptop.url, follow_redirects=True)
    olive.get(link)
    token = hidden(olive.get("/laptop/"))
    is_refused_from_elsewhere(laptop, link, olive)

    page = olive.get("/laptop/phones/").text
    asks, test_link = re.search(r'data-phone-test="(.*?)".*id="test-link">(.*?)<', page).groups()
    assert not olive.get(asks).json()["is_reached"]
    assert "It works" in scan(laptop, test_link).text
    assert all(olive.get(asks).json()["is_reached"] for _ in range(12))

    def choose(content):
        return olive.post("/laptop/restore/", data=token, files={"file": ("backup.zip", content)})

    def restore(preview):
        sent = hidden(preview)
        with socket.create_connection(("127.0.0.1", laptop.port)) as stalled:
            stalled.sendall(b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
            pages = [olive.post("/laptop/restore/", data=sent).text]
            with suppress(httpx.TransportError):  # a second press may find the server gone already
                pages.append(olive.post("/laptop/restore/", data=sent).text)
            (run,) = {re.search(r'data-run="(\w+)"', page)[1] for page in pages}

            def is_back():
                with suppress(httpx.TransportError):
                    return olive.get("/laptop/run/").json()["run"] != run

            wait_until(is_back, "the server to come back")
        return olive.get("/laptop/backups/").text

    def events():
        with closing(sqlite3.connect(laptop.folder / "data/musterhall.sqlite3")) as database:
            return database.execute("SELECT created_at FROM tournament_event").fetchall()

    event = RemoteEvent(laptop.url, laptop.organiser_token()).create()
    own = events()  # the released database has another of the same name and address
    backup = olive.post("/laptop/backups/", data=token).content
    newer = "INSERT INTO django_migrations (app, name, applied) VALUES ('tournament', '9999_later', '')"
    for content, words in (
        (b"Ann, Orks", "not a Musterhall backup"),
        (backup[:-40], "The backup is damaged"),
        (backup_of(RELEASED, laptop.folder, newer), "from a newer version"),
        (backup_of(RELEASED, laptop.folder, "DROP TABLE tournament_game"), "The backup is damaged"),
    ):
        assert words in choose(content).text
    stuck = backup_of(RELEASED, laptop.folder, "CREATE TABLE tournament_team (in_the_way)")
    assert ("could not be upgraded" in restore(choose(stuck)), events()) == (True, own)
    assert "database is locked" not in laptop.output()

    preview = choose(backup_of(RELEASED, laptop.folder))
    assert re.search("Winter Open.*0 players.*0 results.*Gone", preview.text, re.DOTALL)
    event.add("Ann")
    preview = olive.post("/laptop/restore/", data=hidden(preview))
    assert "Something has changed meanwhile" in preview.text
    page = restore(preview)
    assert ("The backup was restored" in page, events() == own, len(events())) == (True, False, 1)
    assert "out of date" in olive.post("/laptop/restore/", data=hidden(preview)).text

    kept = re.search(r'name="stored" value="([^"]*before-restore.zip)"', page)[1]
    restore(olive.post("/laptop/restore/", data=token | {"stored": kept}))
    for name in ("Bo", "Cy", "Di"):
        event.add(name)
    event.pair()  # which needs the jobs' threads again
    assert [entry["name"] for entry in event.list("entries/")] == ["Ann", "Bo", "Cy", "Di"]
    assert list((laptop.folder / "data").glob(".musterhall-*")) == []

    olive.post("/laptop/restore/", data=hidden(choose(backup_of(RELEASED, laptop.folder))))
    wait_until(lambda: b"begun" in (laptop.folder / "data/running/restore.json").read_bytes(), "it to begin")
    pull_the_plug(server)
    server = laptop.serve()
    assert "A restore was cut off" in olive.get(link).text
    assert len(events()) == 1

    assert "Stopping" in olive.post("/laptop/stop/", data=hidden(olive.get("/laptop/stop/"))).text
    assert (server.wait(60), is_listening(laptop.port)) == (0, False)
