"""The note that a laptop's server leaves in its data folder, by which a second start finds it."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

_NOTE, _LOCK = "serving.json", "serving.lock"


@dataclass(frozen=True)
class Serving:
    url: str
    port: int


class Note:
    """It outlives a crash, so it is believed only while its lock is held."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / _NOTE
        self._lock = FileLock(folder / _LOCK, thread_local=False)

    def put_up(self, serving: Serving) -> None:
        self._file.write_text(json.dumps(asdict(serving)), encoding="utf-8")
        self._lock.acquire()

    def close(self) -> None:
        self._lock.release(force=True)

    def latest(self) -> Serving | None:
        """The server that ran last, which may have stopped."""
        with suppress(OSError, ValueError, TypeError):
            return Serving(**json.loads(self._file.read_bytes()))
        return None

    def running(self) -> Serving | None:
        if not self._file.exists():
            return None
        try:
            with self._lock.acquire(timeout=0.2):  # another start may be looking too
                return None
        except Timeout:
            return self.latest()
        except OSError:  # a read-only folder, which is not being served
            return None
