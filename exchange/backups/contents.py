"""What a laptop's database, or a backup of one, holds: enough to say what a restore would replace."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from exchange.backups import sqlite
from exchange.backups.restoring import open_backup
from exchange.zips import Damaged

# These read a backup before it is migrated, so they must suit the tables of every version.
_EVENTS = """
    SELECT slug || ' ' || created_at, name,
        (SELECT COUNT(*) FROM tournament_entry WHERE event_id = event.id AND {is_a_person}),
        (SELECT COUNT(*) FROM tournament_game AS game
            JOIN tournament_round AS round ON round.id = game.round_id
            JOIN tournament_pod AS pod ON pod.id = round.pod_id
            JOIN tournament_stage AS stage ON stage.id = pod.stage_id
            WHERE stage.event_id = event.id AND game.state = 'confirmed' AND game.kind != 'bye'
                AND NOT game.is_void),
        COALESCE((SELECT MAX(created_at) FROM tournament_logline WHERE event_id = event.id), created_at)
    FROM tournament_event AS event WHERE {is_shown} ORDER BY id DESC
"""
# An import makes accounts of its own, whose passwords Django marks as unusable.
_ACCOUNTS = "SELECT email FROM tournament_user WHERE password NOT LIKE '!%' ORDER BY email"


@dataclass(frozen=True)
class HeldEvent:
    key: str  # another event may have had its address
    name: str
    players: int
    results: int
    changed_at: datetime


@dataclass(frozen=True)
class Contents:
    events: list[HeldEvent]
    accounts: list[str]
    made_at: datetime | None = None


def live_contents() -> Contents:
    with closing(sqlite3.connect(sqlite.database_file(), timeout=20)) as database:
        return _read(database)


def backup_contents(source: Path) -> Contents:
    """Checks a backup as a restore would, and changes nothing."""
    with open_backup(source) as container, sqlite.checked_copy(container) as copy:
        try:
            with closing(sqlite3.connect(copy)) as database:
                return _read(database, made_at=datetime.fromisoformat(container.manifest["made_at"]))
        except (sqlite3.DatabaseError, KeyError, TypeError, ValueError) as error:
            raise Damaged("backup", f"what it holds cannot be read ({error})") from error


def _read(database: sqlite3.Connection, made_at: datetime | None = None) -> Contents:
    def has(table: str, column: str) -> bool:
        return (column,) in database.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall()

    query = _EVENTS.format(
        is_shown="clear_after IS NULL" if has("tournament_event", "clear_after") else "TRUE",
        is_a_person="NOT is_pair" if has("tournament_entry", "is_pair") else "TRUE",
    )
    events = [
        HeldEvent(key, name, players, results, datetime.fromisoformat(changed_at).replace(tzinfo=UTC))
        for key, name, players, results, changed_at in database.execute(query)
    ]
    return Contents(events, [email for (email,) in database.execute(_ACCOUNTS)], made_at)
