"""Every write that brings data in, or takes it out for good."""
