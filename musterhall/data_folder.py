"""The folder that holds a laptop's database and secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from rulepacks.errors import Refusal


def data_folder() -> Path:
    chosen = os.environ.get("MUSTERHALL_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("Musterhall", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The data folder {folder} cannot be made: {error.strerror}.") from error
    return folder


def secret_key(folder: Path) -> str:
    """Made on first start. Whichever of several processes creates the file first decides it."""
    path = folder / "secret-key"
    try:
        with open(
            path, "a+", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            if file.tell() == 0:
                file.write(secrets.token_urlsafe(50) + "\n")
                file.flush()
                os.fsync(file.fileno())
            file.seek(0)
            return file.readline().strip()
    except OSError as error:
        raise Refusal(f"The secret key in {path} cannot be kept: {error.strerror}.") from error
