"""Every write about rosters."""
