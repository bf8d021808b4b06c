"""Raising every version number after a restore, so that no phone thinks its page is still current."""

import secrets

_VERSIONS = (
    ("tournament_event", "version"),
    ("tournament_event", "standings_version"),
    ("tournament_entry", "version"),
)


def version_jump() -> list[str]:
    """The SQL that raises the versions.

    Run it before the data goes live, so that a killed restore cannot skip it.
    """
    jump = 100_000 + secrets.randbelow(900_000)
    return [f"UPDATE {table} SET {column} = {column} + {jump}" for table, column in _VERSIONS]
