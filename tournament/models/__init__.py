from tournament.models.accounts import ApiToken, User
from tournament.models.entries import Entry
from tournament.models.events import Event, Invitation, Role, Staff, Table
from tournament.models.games import Game, Seat, Sheet
from tournament.models.log import LogLine
from tournament.models.stages import Membership, Pod, Round, Stage

__all__ = [
    "ApiToken",
    "Entry",
    "Event",
    "Game",
    "Invitation",
    "LogLine",
    "Membership",
    "Pod",
    "Role",
    "Round",
    "Seat",
    "Sheet",
    "Staff",
    "Stage",
    "Table",
    "User",
]
