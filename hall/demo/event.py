"""The steps that the demos share. They go through the same services as any event."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from hall.demo import cast
from pairing.services.drafts import publish_rounds
from pairing.services.jobs import request_pairing, run_queued
from rulepacks.pack import Pack
from tournament.access import Actor, actor_in
from tournament.keys import new_key
from tournament.models import Criterion, Entry, Event, Role, User
from tournament.queries.event_state import load_event_state
from tournament.queries.games import GameState
from tournament.services import soft_marks
from tournament.services.accounts import create_account, reset_organiser
from tournament.services.event_pages import change_page
from tournament.services.events import EventDetails, create_event
from tournament.services.staff import accept_invitation, invite


@dataclass(frozen=True)
class Demo:
    event: Event
    organiser: User
    judge: User
    players: tuple[Entry, ...]  # at one table, with their game still to report
    captains: tuple[Entry, ...] = ()  # who are pairing one match


def open_event(name: str, pack: Pack) -> tuple[Event, User, User]:
    """An event with its page, and the accounts of its organiser and its judge."""
    user = reset_organiser(email="olive@example.org", password=new_key())
    User.objects.filter(pk=user.pk).update(name="Olive Grant")
    details = EventDetails(
        name,
        starts_at=timezone.now() - timedelta(minutes=2 * (pack.round_minutes or 0)),
        table_count=20,
        listed=True,
        entrants_public=True,
    )
    event = create_event(details, pack, user=user, slug="demo")
    organiser = actor_in(event, user=user)
    change_page(
        event,
        description=cast.DESCRIPTION,
        venue="Riverside Community Hall, 4 Mill Lane",
        fee="£15, with lunch",
        contact="Olive Grant, olive@example.org",
        by=organiser,
    )
    judge = create_account(email="jude@example.org", name="Jude Farrow", password=new_key())
    accept_invitation(invite(event, Role.JUDGE, by=organiser), judge)
    return event, user, judge


def begin_round(event: Event, by: Actor, *, mission: int) -> list[GameState]:
    request_pairing(event, by=by, force=True)
    run_queued()
    drafts = [pod.rounds[-1].round.pk for pod in load_event_state(event).drafts]
    publish_rounds(event, dict.fromkeys(drafts, event.pack.missions[mission].name), by=by, with_clock=True)
    return load_event_state(event).games_out


def judge_painting(event: Event, games: list[GameState], *judges: Actor) -> None:
    """The judges have been to the first tables, and differ widely over one army."""
    painting = event.criteria.filter(given_by=Criterion.GivenBy.STAFF).get()
    players = [entry for game in games for entry in game.players if not entry.is_spare]
    for entry, marks in zip(players, ((4, 4), (3, 4), (5, 1), (5, 5), (2, 3)), strict=False):
        for by, each in zip(judges, marks, strict=True):
            items = [each] * len(painting.items)
            soft_marks.judge(entry, painting.pk, Decimal(sum(items)), items=items, by=by)
