"""Live scoring: the lines that a pack puts on a score card, and how a card adds up to a sheet."""
