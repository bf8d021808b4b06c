"""What is true of some players now, in the words of a notification. It takes a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.text import Truncator

from rosters.models import RosterVersion
from rulepacks.language import gettext as _
from rulepacks.roster_word import worded_for
from rulepacks.table_word import numbered_for
from tournament.keys import digest
from tournament.models import Entry, Event, Game, Match, PushSubscription, Round
from tournament.queries.games import GameState, load_games
from tournament.queries.notices import MOST_ANNOUNCEMENTS

Topic = PushSubscription.Topic
ANNOUNCEMENT_IS_NEWS_FOR = timedelta(hours=1)
LONGEST_NOTE = 200  # of a judge's; their page has all of it


@dataclass(frozen=True)
class Notice:
    topic: Topic
    about: str  # it differs whenever the player must be told afresh, and holds no name
    title: str
    detail: str
    is_news: bool = True  # a finished game is still true, but nobody needs to be told of it

    @property
    def mark(self) -> str:
        return f"{self.topic}.{digest(self.about)[:16]}"


def notices_for(event: Event, people: Sequence[Entry]) -> dict[UUID, list[Notice]]:
    notices: dict[UUID, list[Notice]] = {}
    with worded_for(event.pack.roster.noun), numbered_for(is_league=event.pack.league.is_on):
        games, matches = _games_of(event, people), _matches_of(people)
        returned, announcements = dict(_returned_rosters(people)), _announcements(event)
        for person in people:
            own_games = games[person.seated_id]
            notices[person.pk] = [
                *(_of_match(match, person, own_games) for match in matches[person.team_id]),
                *(_of_game(game, person) for game in own_games),
                *([returned[person.pk]] if person.pk in returned else []),
                *([] if person.has_dropped else announcements),
            ]
    return notices


def _games_of(event: Event, people: Sequence[Entry]) -> dict[UUID, list[GameState]]:
    seated = Q(seats__entry__in={person.seated_id for person in people}, round__state__in=Round.SHOWN)
    games = defaultdict(list)
    for game in load_games(event, seated):
        for player in game.players:
            games[player.pk].append(game)
    return games


def _of_game(game: GameState, person: Entry) -> Notice:
    opponent = game.b if game.a.pk == person.seated_id else game.a
    about = f"game {game.round.pk} {game.table} {opponent and opponent.pk}"
    if opponent is None:
        title = _("You have no opponent, and win by forfeit") if game.match_id else _("You have a bye")
        is_news = game.round.is_playing and not (game.is_missed or game.is_made_up)
        return Notice(Topic.TABLE, about, title, str(game.round), is_news)
    title = _("Table {table}: you play {opponent}") if game.table else _("You play {opponent}")
    return Notice(
        Topic.TABLE,
        about,
        title.format(table=game.table, opponent=opponent),
        " · ".join(filter(None, (str(game.round), game.table_name))),
        is_news=not (game.is_confirmed or game.is_logged),
    )


@dataclass(frozen=True)
class _ShownMatch:
    match: Match
    has_boards: bool


def _matches_of(people: Sequence[Entry]) -> dict[UUID | None, list[_ShownMatch]]:
    matches: dict[UUID | None, list[_ShownMatch]] = defaultdict(list)
    if teams := {person.team_id for person in people if person.team_id}:
        shown = Match.objects.filter(Q(a__in=teams) | Q(b__in=teams), round__state__in=Round.SHOWN)
        has_boards = Exists(Game.objects.filter(match=OuterRef("pk")))
        for match in shown.select_related("round__pod__stage", "a", "b").annotate(has_boards=has_boards):
            for team_id in filter(None, (match.a_id, match.b_id)):
                matches[team_id].append(_ShownMatch(match, match.has_boards))
    return matches


def _of_match(shown: _ShownMatch, person: Entry, own_games: Sequence[GameState]) -> Notice:
    match = shown.match
    other = match.b if match.a_id == person.team_id else match.a
    about, round_ = f"match {match.round_id} {other and other.pk}", str(match.round)
    is_on = match.round.is_playing and not (match.forfeited or person.has_dropped)
    if other is None:
        return Notice(Topic.TABLE, about, _("Your team has a bye"), round_, is_on)
    if shown.has_boards and not any(game.match_id == match.pk for game in own_games):
        return Notice(Topic.TABLE, f"{about} sat out", _("You sit out this round"), round_, is_on)
    title = _("Your team meets {team}").format(team=other)
    return Notice(Topic.TABLE, about, title, round_, is_on and not shown.has_boards)


def _returned_rosters(people: Sequence[Entry]) -> Iterator[tuple[UUID, Notice]]:
    newer = RosterVersion.objects.filter(entry=OuterRef("entry"), number__gt=OuterRef("number"))
    returned = RosterVersion.objects.filter(
        ~Exists(newer), entry__in=[person for person in people if not person.has_dropped]
    ).filter(state=RosterVersion.State.RETURNED)
    for entry_id, number, note in returned.values_list("entry", "number", "note"):
        title, detail = _("A judge returned your roster"), Truncator(note).chars(LONGEST_NOTE)
        yield entry_id, Notice(Topic.ROSTER, f"{number} {note}", title, detail)


def _announcements(event: Event) -> list[Notice]:
    """The oldest first. Only those that their page shows are news."""
    recent = event.announcements.filter(created_at__gt=timezone.now() - ANNOUNCEMENT_IS_NEWS_FOR)
    return [
        Notice(Topic.ANNOUNCEMENT, str(each.pk), _("Announcement"), each.text, place < MOST_ANNOUNCEMENTS)
        for place, each in enumerate(recent[:20])
    ][::-1]
