"""Jinja, and what every template can call."""
