"""A game's rules as data: the pack schema, scoring and ranking. No Django."""
