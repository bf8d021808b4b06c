"""Installs Musterhall away from the checkout, then runs the demo and a whole event with it.

``python -m tests.installed wheel``; ``git``, which takes the latest commit; or ``bundle``, which builds the
download. All need a package index. ``bundle FOLDER`` tries the one that packaging/build.py has made there.
"""

import os
import re
import subprocess
import sys
import time
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import httpx
import openpyxl

from tests.events.whole_event import Event37
from tests.support.processes import ROOT, Installation, stop, wait_until
from tests.support.remote import RemoteEvent


def install(source, folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    pip = [programs / "pip", "--quiet", "--disable-pip-version-check"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    what = next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([*pip, "install", what], check=True)
    return programs / "musterhall"


def bundle(folder, built):
    """Builds it with the Python that made this environment, which has none of our packages."""
    if not built:
        plain = Path(sys.base_prefix, "python.exe" if sys.platform == "win32" else "bin/python3")
        subprocess.run([plain, ROOT / "packaging" / "build.py", folder], check=True)
    whole = (built or folder).resolve() / "musterhall"
    files = [file for file in whole.rglob("*") if file.is_file() and not file.is_symlink()]
    print(f"The bundle is {sum(file.stat().st_size for file in files) / 1e6:.0f} MB, in {len(files)} files.")
    for package in ("rosters", "rulepacks"):  # a stored report holds a digest of these
        for file in (ROOT / package).rglob("*.py"):
            assert (whole / "_internal" / file.relative_to(ROOT)).exists(), file
    return whole / "musterhall"


def double_click(installation):
    """Starts it with no arguments and no data, then again while it runs, and then after stopping it."""
    browser, opened = installation.folder / "browser", installation.folder / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" >> "{opened}"\n')
    browser.chmod(0o755)
    environment = installation.environment | {
        "BROWSER": str(browser),
        "MUSTERHALL_DATA_DIR": str(installation.folder / "double-clicked"),
        "MUSTERHALL_BOUND_HOST": "127.0.0.1",
        "MUSTERHALL_BOUND_PORT": str(installation.port),
    }
    place = {"env": environment, "cwd": installation.folder}

    def first_page():
        link, *libraries = wait_until(lambda: opened.exists() and opened.read_text(), "the browser").split()
        opened.unlink()
        assert not any("_internal" in each for each in libraries), "a browser would load our libraries"
        with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as client:
            return client.get(link).raise_for_status().text

    for occasion in ("The first start", "A later start"):
        began = time.monotonic()
        server = subprocess.Popen(installation.program, **place, stdout=subprocess.DEVNULL)
        try:
            assert "Your name" in first_page()
            print(f"{occasion} took {time.monotonic() - began:.1f} s to its first page.")
            subprocess.run(installation.program, **place, capture_output=True, check=True, timeout=60)
            assert "Musterhall" in first_page()
        finally:
            stop(server)


def look_around_the_demo(installation):
    demo = installation.serve("demo")
    for link in re.findall(r"http\S+", installation.output("demo")):
        with httpx.Client(base_url=installation.url, follow_redirects=True, trust_env=False) as browser:
            page = browser.get(link).raise_for_status().text
            files = re.findall(r'"(/static/[^"]+)"', page)
            assert files, link
            for file in files:
                browser.get(file).raise_for_status()
    stop(demo)


def use_the_libraries(installation, event):
    """What loads a module by name, reads a file of its own or starts a process, as freezing may break."""
    for write, name in ((workbook, "Zoë"), (document, "Łukasz"), (cyrillic, "Владимир Кузнецов")):
        event.post("entries/import/", files={"file": write(name)})
        assert name in [entry["name"] for entry in event.list("entries/")]
    archive = event.request("GET", "archive/").raise_for_status().content
    event.post("/archives/", 201, files={"file": ("event.zip", archive)})
    for path in ("/", "/schema/"):
        event.request("GET", path).raise_for_status()
    for arguments in (["--version"], ["--help"], ["backup", str(installation.folder / "backup.zip")]):
        assert (done := installation.run(*arguments)).returncode == 0, done.stderr
    assert "Traceback" not in installation.output()


def workbook(name):
    book, file = openpyxl.Workbook(), BytesIO()
    for row in (["Name", "Faction"], [name, "Orks"]):
        book.active.append(row)
    book.save(file)
    return "players.xlsx", file.getvalue()


def document(name):
    text, file = docx.Document(), BytesIO()
    for line in ("Name\tFaction", f"{name}\tOrks"):
        text.add_paragraph(line)
    text.save(file)
    return "players.docx", file.getvalue()


def cyrillic(name):
    return "players.csv", f"Name,Faction\n{name},Orks\nЕкатерина Смирнова,Orks\n".encode("cp1251")


def try_out(installed, source, built=None):
    installed.working_folder = installed.folder
    installed.environment.pop("PYTHONPATH", None)
    (installed.folder / "hall.py").write_text("raise SystemExit('Code was loaded from the working folder.')")
    if source == "bundle":
        installed.program = [bundle(installed.folder, built and Path(built))]
        installed.environment["PATH"] = str(installed.folder / "nothing")
        if os.name == "posix":  # its stand-in for a browser is a shell script
            double_click(installed)
    else:
        installed.program = [install(source, installed.folder)]
    look_around_the_demo(installed)
    token = installed.organiser_token()
    installed.serve("serve", "--processes", "1" if os.name == "nt" else "2")
    Event37(RemoteEvent(installed.url, token).create(), installed).play_through()
    use_the_libraries(installed, RemoteEvent(installed.url, token, "files").create())


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"], ["bundle", *sys.argv[2:3]]):
        sys.exit(__doc__)
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as name,
        closing(Installation(Path(name))) as installation,
    ):
        try_out(installation, *sys.argv[1:])
    print(f"Installed from {sys.argv[1]}, it ran the demo and an event of 37 players.")
