"""The models of an event, gathered so that they are imported from one place."""

from tournament.models.accounts import ApiToken, User
from tournament.models.club_packs import ClubPack
from tournament.models.conduct import Sanction
from tournament.models.entries import Entry
from tournament.models.event_pages import EventPage, PageFile
from tournament.models.events import Event, Invitation, Role, Staff, Table
from tournament.models.games import Game, Seat, Sheet
from tournament.models.log import LogLine
from tournament.models.mail import ConfirmedAddress, Letter, Mail, SpentAllowance
from tournament.models.matches import Match
from tournament.models.missions import MissionMap, ScheduledMission
from tournament.models.notices import Announcement, Award
from tournament.models.players import DifferentPeople, Player
from tournament.models.push import PushJob, PushSubscription, UsedPass
from tournament.models.questions import Answer, Question
from tournament.models.seasons import EventSummary, OutsideResult, Season, SeasonEvent
from tournament.models.soft_scores import Criterion, RankingPart, SoftMark, SoftRanking
from tournament.models.stages import Membership, Pod, Round, Stage
from tournament.models.submissions import FormSubmission
from tournament.models.teams import Team
from tournament.models.timetable import Flight, StartTime

__all__ = [
    "Announcement",
    "Answer",
    "ApiToken",
    "Award",
    "ClubPack",
    "ConfirmedAddress",
    "Criterion",
    "DifferentPeople",
    "Entry",
    "Event",
    "EventPage",
    "EventSummary",
    "Flight",
    "FormSubmission",
    "Game",
    "Invitation",
    "Letter",
    "LogLine",
    "Mail",
    "Match",
    "Membership",
    "MissionMap",
    "OutsideResult",
    "PageFile",
    "Player",
    "Pod",
    "PushJob",
    "PushSubscription",
    "Question",
    "RankingPart",
    "Role",
    "Round",
    "Sanction",
    "ScheduledMission",
    "Season",
    "SeasonEvent",
    "Seat",
    "Sheet",
    "SoftMark",
    "SoftRanking",
    "SpentAllowance",
    "Staff",
    "Stage",
    "StartTime",
    "Table",
    "Team",
    "UsedPass",
    "User",
]
