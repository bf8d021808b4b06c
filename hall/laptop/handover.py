"""What the web processes and their supervisor tell each other, as files in the data folder.

Files work on every system and between any number of processes, and outlive a restore of the database.
"""

import json
import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from django.conf import settings

_RUN = "MUSTERHALL_RUN"
# Erasing a person deletes the files that begin with ".musterhall-", since these copies may name them.
_CHOSEN = ".musterhall-chosen-"
_TO_RESTORE = ".musterhall-to-restore"


@dataclass(frozen=True)
class Outcome:
    """How a restore went."""

    state: Literal["begun", "cut_off", "done", "failed"]
    why: str = ""  # it failed

    @property
    def is_done(self) -> bool:
        return self.state == "done"


def clear() -> None:
    """Forgets all that an earlier server left, except that its restore was cut off."""
    was_cut_off = (outcome := last_outcome()) and outcome.state == "begun"
    shutil.rmtree(_folder(), ignore_errors=True)
    forget_chosen()
    backup_to_restore().unlink(missing_ok=True)
    if was_cut_off:
        report(Outcome("cut_off"))


def begin_run() -> None:
    """Names this spell of serving, for the web processes that are about to start."""
    os.environ[_RUN] = secrets.token_hex(8)


def this_run() -> str:
    return os.environ.get(_RUN, "")


def raise_flag(name: str) -> None:
    _folder().mkdir(exist_ok=True)
    (_folder() / name).touch()


def is_raised(name: str) -> bool:
    return (_folder() / name).exists()


def ask_to_stop() -> None:
    raise_flag(f"stop-{this_run()}")


def is_asked_to_stop() -> bool:
    return is_raised(f"stop-{this_run()}")


def chosen_backup(key: str) -> Path:
    """Where the copy of a backup waits while its preview is read."""
    return Path(settings.DATA_DIR, _CHOSEN + key)


def forget_chosen() -> None:
    for file in Path(settings.DATA_DIR).glob(f"{_CHOSEN}*"):
        with suppress(OSError):  # on Windows, one that is being read
            file.unlink()


def ask_to_restore(key: str) -> None:
    """Hands the chosen backup over. It is renamed, so that of two requests only one can."""
    chosen_backup(key).replace(backup_to_restore())


def backup_to_restore() -> Path:
    return Path(settings.DATA_DIR, _TO_RESTORE)


def report(outcome: Outcome) -> None:
    with suppress(OSError):  # a full disk must not keep the server from coming back
        _folder().mkdir(exist_ok=True)
        (_folder() / "restore.json").write_text(json.dumps(asdict(outcome)), encoding="ascii")


def last_outcome() -> Outcome | None:
    try:
        return Outcome(**json.loads((_folder() / "restore.json").read_bytes()))
    except (OSError, ValueError):
        return None


def _folder() -> Path:
    return Path(settings.DATA_DIR, "running")
