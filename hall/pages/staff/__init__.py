"""Pages for an event's staff."""
