#!/usr/bin/env python3
"""Builds the download: a folder that runs Musterhall with no Python installed.

    python3 packaging/build.py FOLDER

makes FOLDER/musterhall/musterhall (.exe on Windows), for the system that it is run on. It needs the internet,
and installs its tools in a temporary folder.

This folder must have no __init__.py, or it would hide PyPI's ``packaging``, which Celery and pytest import.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PROGRAM = "musterhall.exe" if os.name == "nt" else "musterhall"


def main() -> int:
    parser = argparse.ArgumentParser(description="Build a Musterhall that needs no Python.")
    parser.add_argument("folder", type=Path, help="where to make the folder 'musterhall'")
    target = parser.parse_args().folder.resolve() / "musterhall"
    if target.exists() and not ((target / PROGRAM).is_file() and (target / "_internal").is_dir()):
        parser.error(f"{target} is there already, and is not an earlier build. Choose another folder.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="musterhall-build-", ignore_cleanup_errors=True) as work:
            built = freeze(install(Path(work)), Path(work))
            shutil.copyfile(ROOT / "LICENSE", built / "LICENSE.txt")
            if target.exists():
                shutil.rmtree(target)
            shutil.move(built, target)
    except OSError as error:
        parser.error(f"The build cannot be written: {error}")
    except subprocess.CalledProcessError:
        parser.error(
            "The build failed; the lines above say why. It needs the internet and Python 3.11 or later, and "
            "on Debian or Ubuntu the packages python3-venv, libpython3-dev and binutils."
        )
    print(f"Built {target / PROGRAM}")
    return 0


def install(work: Path) -> Path:
    """Makes an environment with Musterhall as its wheel installs it, and PyInstaller. Gives its Python."""
    print("Installing Musterhall and PyInstaller.", flush=True)
    subprocess.run([sys.executable, "-m", "venv", work / "venv"], check=True)
    python = work / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pinned = [
        "--requirement",
        str(ROOT / "requirements.txt"),
        "--requirement",
        str(HERE / "requirements.txt"),
    ]
    quietly = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    subprocess.run([python, "-I", "-m", "pip", "install", *quietly, *pinned, ROOT], check=True)
    return python


def freeze(python: Path, work: Path) -> Path:
    print("Freezing them into a program.", flush=True)
    places = ["--workpath", str(work / "build"), "--distpath", str(work / "dist")]
    subprocess.run(
        [python, "-I", "-m", "PyInstaller", "--log-level", "WARN", *places, HERE / "musterhall.spec"],
        cwd=work,
        check=True,
    )
    return work / "dist" / "musterhall"


if __name__ == "__main__":
    sys.exit(main())
