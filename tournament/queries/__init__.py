"""Reads. Nothing here writes or checks who is asking."""
