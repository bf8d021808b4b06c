"""Mending what has been published. Each moves as few tables as it can, and loses no sheet."""
