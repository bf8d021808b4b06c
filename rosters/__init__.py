"""Rosters: reading them, checking them, and judging them."""
