"""Lists as text. Each dialect has ``recognises(lines)`` and ``read(lines)``."""
