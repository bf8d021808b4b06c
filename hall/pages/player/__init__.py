"""Pages for the player whose phone holds a private link."""
