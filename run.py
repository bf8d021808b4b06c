#!/usr/bin/env python3
"""Runs Musterhall from a checkout, with nothing installed but Python.

python3 run.py          serve
python3 run.py test     run the tests; with --quick, without browsers, servers and the slow ones
python3 run.py ARGS     any other `musterhall` command
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
ON_EVERY_CORE = [
    "--numprocesses",
    "logical",
    "--maxschedchunk",
    "1",
]  # a later "-n 0" runs them in one process
LEAST_PYTHON = (3, 11)


def main(arguments: list[str]) -> int:
    if sys.version_info < LEAST_PYTHON:
        found = ".".join(str(part) for part in sys.version_info[:2])
        return give_up(
            f"Musterhall needs Python 3.11 or later, and this is {found}. See python.org/downloads."
        )
    if sysconfig.get_platform() == "win-arm64":
        return give_up(
            "Some of Musterhall's libraries are not made for the ARM64 Python. Install the x64 one, which "
            'Windows on ARM also runs: it is "Windows installer (64-bit)" at python.org/downloads/windows.'
        )
    testing = arguments[:1] == ["test"]
    try:
        install("requirements.txt")
        if testing:
            install("requirements-dev.txt")
    except subprocess.CalledProcessError:
        return give_up(
            "Setting up failed; the lines above say why. The first run needs the internet, and on Debian or "
            "Ubuntu the package python3-venv. Run this again to carry on."
        )
    if testing:
        os.chdir(ROOT)
        return become([str(PYTHON), "-m", "pytest", *ON_EVERY_CORE, *arguments[1:]])
    if not arguments or arguments[0].partition("=")[0] in ("--host", "--port", "--processes"):
        arguments = ["serve", *arguments]
    os.environ["MUSTERHALL_COMMAND"] = f"{python_as_typed()} run.py"  # for pages that name a command
    return become([str(PYTHON), "-m", "musterhall", *arguments])


def python_as_typed() -> str:
    """Some launchers pass on a full path instead, which is not for a public page."""
    typed = sys.orig_argv[0]
    if Path(typed).name == typed:
        return typed
    if os.name == "nt":
        return "py" if shutil.which("py") else "python"
    return "python3"


def install(requirements: str) -> None:
    """Needs no network when nothing has changed. The stamp is written last, so a broken run is done again."""
    stamp = VENV / f"{requirements}.installed"
    sources = (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(sources + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {requirements} into .venv. This takes a minute, once.", file=sys.stderr)
    if (
        not PYTHON.exists()
        or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode
    ):
        run([sys.executable, "-m", "venv", "--clear", str(VENV)])
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run([*pip, "--requirement", str(ROOT / requirements)])
    if requirements == "requirements.txt":
        run([*pip, "--no-deps", "--editable", str(ROOT)])
    stamp.write_text(wanted)


def run(command: list[str]) -> None:
    # Standard output is kept for the command's own answer, which may be JSON.
    subprocess.run(command, check=True, stdout=sys.stderr)


def become(command: list[str]) -> int:
    """Where it can, the command replaces this process, so that it gets this process's signals."""
    if os.name == "posix":
        os.execv(command[0], command)
    try:
        return subprocess.run(command).returncode
    except KeyboardInterrupt:
        return 0


def give_up(sentence: str) -> int:
    print(sentence, file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
