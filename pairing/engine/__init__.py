"""The pairing engine: players in, pairs and reasons out. It knows nothing of Django."""

from pairing.engine.draw_file import from_file, to_file
from pairing.engine.drawing import draw
from pairing.engine.field import ALGORITHM, BadField, Field, Player
from pairing.engine.outcome import ByeReason, Draw, Pair, Reason
from pairing.engine.seeded import bracket_order
from pairing.engine.tables import TooFewTables, seat

__all__ = [
    "ALGORITHM",
    "BadField",
    "ByeReason",
    "Draw",
    "Field",
    "Pair",
    "Player",
    "Reason",
    "TooFewTables",
    "bracket_order",
    "draw",
    "from_file",
    "seat",
    "to_file",
]
