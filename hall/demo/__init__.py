"""A made-up event in mid-play, for someone who wants to look around."""
