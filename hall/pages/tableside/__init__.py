"""Pages by which staff and spectators reach the tables."""
