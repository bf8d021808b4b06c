"""The folder that holds a laptop's database and secret key."""

import errno
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from exchange.durable import flush_to_disk
from musterhall.windows_folder import windows_folder
from rulepacks.errors import Refusal

LEAST_ROOM = 8 * 2**20  # bytes, for a new database and SQLite's write-ahead log


def data_folder() -> Path:
    chosen = os.environ.get("MUSTERHALL_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else _usual_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The data folder {folder} cannot be made: {error.strerror}.") from error
    return folder


def require_writable(folder: Path) -> None:
    """Refuses a folder that is read-only or full, before anything in it is changed.

    It writes a file to find out, since free space and permission bits say nothing of quotas and access lists.
    """
    trial = folder / f"trial-{os.getpid()}"
    try:
        for database in folder.glob("musterhall.sqlite3*"):
            with suppress(FileNotFoundError):  # another process has just closed its log
                database.open("r+b").close()
        trial.write_bytes(secrets.token_bytes(LEAST_ROOM))  # zeros would be compressed away
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise Refusal(
                f"The disk that holds the data folder {folder} is full. Nothing was changed. "
                "Delete some other files to make room."
            ) from error
        raise Refusal(
            f"The data folder {folder} cannot be written to: {error.strerror}. Nothing was changed. "
            "Check that neither it nor its files are read-only."
        ) from error
    finally:
        with suppress(OSError):
            trial.unlink()


def _usual_folder() -> Path:
    usual = user_data_path("Musterhall", appauthor=False)
    return windows_folder(Path.home(), usual.parent) if sys.platform == "win32" else usual


def secret_key(folder: Path) -> str:
    """Django's secret key, from a file that is made on first start.

    If processes race, the first one's wins.
    """
    path = folder / "secret-key"
    try:
        with open(
            path, "a+", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            if file.tell() == 0:
                file.write(secrets.token_urlsafe(50) + "\n")
                flush_to_disk(file)
            file.seek(0)
            return file.readline().strip()
    except OSError as error:
        raise Refusal(f"The secret key in {path} cannot be kept: {error.strerror}.") from error
