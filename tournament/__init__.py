"""Events, staff, entries, rounds, games, sheets, standings and the log."""
