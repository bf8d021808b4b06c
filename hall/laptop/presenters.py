"""The files that can be restored, and what restoring one would change."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from exchange.backups.contents import Contents, HeldEvent
from exchange.backups.snapshots import every_snapshot


@dataclass(frozen=True)
class StoredBackup:
    path: Path
    title: str
    made_at: datetime


@dataclass(frozen=True)
class EventChange:
    name: str
    now: HeldEvent | None
    after: HeldEvent | None


def stored_backups() -> list[StoredBackup]:
    """The snapshots, and any zip that was put into the data folder. The latest is first."""
    titled = [(path, _occasion(path)) for path in every_snapshot()]
    titled += [(path, path.name) for path in Path(settings.DATA_DIR).glob("*.zip")]
    found = []
    for path, title in titled:
        with suppress(OSError):  # pruned a moment ago
            found.append(StoredBackup(path, title, datetime.fromtimestamp(path.stat().st_mtime, UTC)))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def changed_events(now: Contents, after: Contents) -> list[EventChange]:
    """The events that differ, with those that would be gone first."""
    live, restored = ({event.key: event for event in each.events} for each in (now, after))
    changes = [
        EventChange(event.name, live.get(key), restored.get(key))
        for key, event in (restored | live).items()
        if live.get(key) != restored.get(key)
    ]
    return sorted(changes, key=lambda change: (change.after is not None, change.now is None))


def _occasion(snapshot: Path) -> str:
    titles = {
        "round": _("Before a round was published"),
        "migration": _("Before an upgrade"),
        "restore": _("Before a restore"),
        "erasure": _("After a person was erased"),
    }
    title = titles[snapshot.stem.rpartition("-")[2]]
    return _("{title}, less one event").format(title=title) if "event-removed" in snapshot.name else title
