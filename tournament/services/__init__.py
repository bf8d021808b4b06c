"""Every write to an event. Each runs inside ``changing``."""
