"""What the commands print, and how pages name them."""

import importlib.util
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from musterhall.cli import main
from pairing.engine import Field, to_file
from tests.pairing.engine.fields import players
from tests.support.processes import ROOT

RESULTS = {"points_system": {"win": 3, "draw": 1, "loss": 0, "bye": 3}, "players": ["Łukasz"], "rounds": []}
DRAW = to_file(Field("s", players(Łukasz=3, Zoë=0)))


@pytest.mark.parametrize(("command", "content"), [("rank", RESULTS), ("pair", DRAW)])
@pytest.mark.parametrize(("charset", "written"), [("cp1252", r"\u0141ukasz"), ("utf-8", "Łukasz")])
def test_a_letter_that_the_output_lacks_is_written_as_its_escape(
    tmp_path, command, content, charset, written
):
    (file := tmp_path / "file.json").write_text(json.dumps(content))
    done = CliRunner(charset=charset).invoke(main, [command, str(file)], catch_exceptions=False)
    assert (done.exit_code, written in done.stdout) == (0, True)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("typed", "shown"),
    [("python3.12", "python3.12"), ("/home/olive/python", "py" if os.name == "nt" else "python3")],
)
def test_after_run_py_the_forgotten_password_page_names_run_py(client, monkeypatch, typed, shown):
    assert ">musterhall create-organiser you@" in client.get("/password/").text
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    spec.loader.exec_module(run := importlib.util.module_from_spec(spec))
    monkeypatch.setattr(run, "install", lambda requirements: None)
    monkeypatch.setattr(run, "become", lambda command: 0)
    monkeypatch.setattr("shutil.which", lambda launcher: launcher)
    monkeypatch.setattr(sys, "orig_argv", [typed, "run.py"])
    monkeypatch.setenv("MUSTERHALL_COMMAND", "musterhall")
    run.main([])
    assert f">{shown} run.py create-organiser you@" in client.get("/password/").text


def test_run_py_asks_windows_on_arm_for_the_x64_python(monkeypatch, capsys):
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    spec.loader.exec_module(run := importlib.util.module_from_spec(spec))
    monkeypatch.delattr(run, "install")
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    assert (run.main([]), "Install the x64 one" in capsys.readouterr().err) == (2, True)


def test_create_organiser_tells_a_reset_from_a_new_account(laptop):
    first, again, mistyped = (
        laptop.run("create-organiser", email)
        for email in ("olive@example.org", "Olive@example.org", "olvie@example.org")
    )
    assert (first.stdout.startswith("Made a new account for olive@"), first.stderr) == (True, "")
    assert (again.stdout.startswith("Reset the password of olive@"), again.stderr) == (True, "")
    assert "No password was reset" in mistyped.stdout
    assert "Did you mean olive@example.org?" in mistyped.stderr
    assert [done.stdout.splitlines()[-1][:3] for done in (first, again, mistyped)] == ["mh_"] * 3

    keyboard, terminal = pytest.importorskip("pty").openpty()
    os.write(keyboard, b"\n")
    asked = subprocess.run(
        [*laptop.program, "create-organiser", "oliv@example.org"],
        cwd=ROOT,
        env=laptop.environment | {"MUSTERHALL_PASSWORD": ""},
        stdin=terminal,
        capture_output=True,
        text=True,
        timeout=90,
    )
    os.close(keyboard)
    os.close(terminal)
    assert (asked.returncode, "Make a new account" in asked.stderr, "mh_" in asked.stdout) == (1, True, False)
