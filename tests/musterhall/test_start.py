"""What a double-click does. The browser is a script that notes the page which it was sent to."""

import errno
import os
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from musterhall.cli import main
from musterhall.data_folder import require_writable, secret_key
from musterhall.running import Note, Serving
from musterhall.server.ports import first_free_port
from rulepacks.errors import Refusal
from tests.support.processes import stop, wait_until

BROWSER = """
import sys, urllib.request, pathlib
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
page = opener.open(sys.argv[2]).read().decode()
with open(sys.argv[1], "a", encoding="utf-8") as seen:
    seen.write(f"{sys.argv[2]} {' '.join(page.split())}\\n")
"""


@pytest.fixture
def pages_opened(laptop):
    script, seen = laptop.folder / "browser.py", laptop.folder / "seen"
    script.write_text(BROWSER)
    seen.touch()
    program = " ".join(f'"{Path(part).as_posix()}"' for part in (sys.executable, script, seen))
    laptop.environment |= {"BROWSER": f"{program} %s", "MUSTERHALL_BOUND_HOST": "127.0.0.1"}
    return lambda: seen.read_text(encoding="utf-8").splitlines()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix != ".lock"}


@pytest.mark.skipif(os.name == "nt", reason="BROWSER cannot name a script with arguments there")
def test_two_double_clicks_open_one_server_on_a_free_port_which_it_then_keeps(laptop, pages_opened):
    with socket.create_server(("127.0.0.1", laptop.port)):
        starts = [laptop.start("start", "--port", str(laptop.port)) for _ in range(2)]
        wait_until(lambda: len(pages_opened()) == 2, "both to open the browser", seconds=150)
        wait_until(lambda: 0 in [each.poll() for each in starts], "the second to end")
    (server,) = (each for each in starts if each.poll() is None)
    serving = Note(laptop.folder / "data").running()
    assert serving.port > laptop.port
    assert [page.startswith(serving.url) for page in pages_opened()] == [True, True]
    assert any("Your name" in page for page in pages_opened())

    stop(server)
    assert Note(laptop.folder / "data").running() is None
    laptop.start("start")
    wait_until(lambda: len(pages_opened()) == 3, "the browser")
    assert pages_opened()[2].startswith(serving.url)
    assert httpx.get(f"{serving.url}/healthz", trust_env=False).is_success


@pytest.mark.skipif(os.name == "nt", reason="BROWSER cannot name a script with arguments there")
def test_data_from_a_newer_version_gets_a_page_and_is_left_as_it_was(laptop, pages_opened):
    laptop.organiser_token()
    data = laptop.folder / "data"
    secret_key(data)
    with closing(sqlite3.connect(data / "musterhall.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (9999, 'tournament', '9999_later', '2030-01-01')"
        )
    before = contents(data)
    done = laptop.run("start", "--port", str(laptop.port))
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    for said in (done.stderr, *pages_opened()):
        assert "is from a newer version of Musterhall" in said
    assert (len(pages_opened()), contents(data)) == (1, before)


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOSPC, "is full"), (errno.EDQUOT, "is full"), (errno.EROFS, "cannot be written to")],
)
def test_a_folder_that_takes_no_more_is_refused_and_left_as_it_was(tmp_path, monkeypatch, number, words):
    def write_half(file, content):
        file.write_text("half")
        raise OSError(number, os.strerror(number))

    (tmp_path / "musterhall.sqlite3").write_bytes(b"games")
    require_writable(tmp_path)
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(Refusal, match=words):
        require_writable(tmp_path)
    assert contents(tmp_path) == {"musterhall.sqlite3": b"games"}


def test_a_fault_is_shown_as_text_in_the_window_and_the_browser(tmp_path, monkeypatch):
    (file := tmp_path / "Zoë & co").touch()
    pages = []
    monkeypatch.setenv("MUSTERHALL_DATA_DIR", str(file))
    monkeypatch.setattr("webbrowser.open", lambda url: pages.append(httpx.get(url, trust_env=False).text))
    done = CliRunner().invoke(main, ["start", "--host", "127.0.0.1"])
    assert (done.exit_code, "Zoë & co cannot be made" in done.stderr) == (2, True)
    assert "Zoë &amp; co cannot be made" in pages[0]


def test_a_note_is_believed_only_while_its_server_runs(tmp_path):
    serving = Serving("http://localhost:8001", 8001)
    with closing(Note(tmp_path)) as note:
        assert Note(tmp_path).running() is None
        note.put_up(serving)
        assert Note(tmp_path).running() == serving
    assert (Note(tmp_path).running(), Note(tmp_path).latest()) == (None, serving)
    (tmp_path / "serving.json").write_text('{"url": "http://loc')
    assert Note(tmp_path).latest() is None


def test_a_port_that_is_taken_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert first_free_port("127.0.0.1", taken) > taken
    assert first_free_port("127.0.0.1", taken) == taken
