"""The whole state of play in memory: stages, pods, rounds and games, from a fixed number of queries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from rulepacks.language import gettext as _
from rulepacks.pack import Pack
from rulepacks.plan import has_cut
from rulepacks.words import listed
from tournament.competitors import Competitor
from tournament.models import Entry, Event, Flight, Match, Membership, Pod, Round, Sanction, Stage, Team
from tournament.queries.events import entries_of
from tournament.queries.game_parts import games_in
from tournament.queries.games import GameState, game_states
from tournament.queries.matches import MatchState, Meeting, match_states
from tournament.queries.teams import teams_of


@dataclass(frozen=True, eq=False)
class RoundState:
    round: Round
    games: list[GameState]
    matches: list[MatchState] = field(default_factory=list)  # in a team event

    @property
    def meetings(self) -> Sequence[Meeting]:
        """What the draw made: matches in a team event, and otherwise games."""
        return self.matches or self.games

    @cached_property
    def matches_unset(self) -> list[MatchState]:
        return [match for match in self.matches if match.needs_boards]

    @property
    def is_complete(self) -> bool:
        """Whether nothing is left to play: all boards are set, and every game has a confirmed result."""
        return not (self.games_out or self.matches_unset)

    @cached_property
    def games_out(self) -> list[GameState]:
        return [game for game in self.games if not game.is_confirmed]

    @property
    def games_done(self) -> int:
        return len(self.games) - len(self.games_out)


@dataclass(frozen=True, eq=False)
class PodState:
    pod: Pod
    members: list[Entry]  # in a final stage, best seed first; in a team event, its teams' players
    seeds: dict[Competitor, int]  # only in a final stage
    rounds: list[RoundState]
    teams: list[Team] = field(default_factory=list)  # in a final stage, best seed first

    @property
    def competitors(self) -> Sequence[Competitor]:
        return self.teams or self.members

    @cached_property
    def published(self) -> list[RoundState]:
        return [round_state for round_state in self.rounds if not round_state.round.is_draft]

    @property
    def latest(self) -> RoundState | None:
        return self.published[-1] if self.published else None

    @property
    def draft(self) -> RoundState | None:
        return next((round_state for round_state in self.rounds if round_state.round.is_draft), None)

    @property
    def next_number(self) -> int:
        return len(self.published) + 1

    @cached_property
    def is_playing(self) -> bool:
        """Whether any published round is not complete, even an earlier one, which a repair can reopen."""
        return any(not round_state.is_complete for round_state in self.published)

    @cached_property
    def staying(self) -> list[Competitor]:
        """The competitors who have a place in the pod's next round."""
        active = [each for each in self.competitors if each.is_active]
        if not (self.pod.stage.is_knockout and self.latest):
            return active
        through: set[Competitor | None] = {meeting.winner for meeting in self.latest.meetings}
        return [each for each in active if each in through]

    @cached_property
    def to_draw(self) -> list[Competitor]:
        """The competitors to pair in the next round: those who are staying and have checked in."""
        return [each for each in self.staying if each.is_present]

    @property
    def is_finished(self) -> bool:
        return not self.is_playing and (self.next_number > self.pod.round_count or not self.staying)

    @property
    def is_due(self) -> bool:
        """Whether it is waiting for its next round."""
        return not (self.is_playing or self.is_finished or self.draft)

    @property
    def is_ready(self) -> bool:
        return self.is_due and bool(self.to_draw)


@dataclass(frozen=True, eq=False)
class StageState:
    stage: Stage
    pods: list[PodState]

    @property
    def members(self) -> list[Entry]:
        return [entry for pod in self.pods for entry in pod.members]

    @property
    def competitors(self) -> list[Competitor]:
        return [each for pod in self.pods for each in pod.competitors]

    @cached_property
    def forming(self) -> list[PodState]:
        """The pods that were formed last, until one of them publishes a round. Only staff see them."""
        newest = [pod for pod in self.pods if pod.pod.flight_id == self.pods[-1].pod.flight_id]
        return [] if any(pod.published for pod in newest) else newest

    @property
    def shown_pods(self) -> list[PodState]:
        return self.pods[: len(self.pods) - len(self.forming)]

    @property
    def shown_members(self) -> list[Entry]:
        return [entry for pod in self.shown_pods for entry in pod.members]

    @property
    def is_announced(self) -> bool:
        """Whether one of the stage's rounds is published. Until then only staff know that it was formed."""
        return any(pod.published for pod in self.pods)

    @property
    def is_finished(self) -> bool:
        return self.is_announced and all(pod.is_finished for pod in self.pods)

    def published_meetings(self) -> Iterator[Meeting]:
        return (each for pod in self.pods for round_state in pod.published for each in round_state.meetings)

    def published_matches(self) -> Iterator[MatchState]:
        return (match for pod in self.pods for round_state in pod.published for match in round_state.matches)

    def published_games(self) -> Iterator[GameState]:
        return (game for pod in self.pods for round_state in pod.published for game in round_state.games)


@dataclass(frozen=True, eq=False)
class EventState:
    event: Event
    pack: Pack
    entries: dict[UUID, Entry]  # in order of signing up
    stages: list[StageState]
    penalties: list[Sanction]  # in force
    bonuses: list[Sanction]  # likewise
    teams: dict[UUID, Team] = field(default_factory=dict)  # in order of signing up

    @cached_property
    def announced_stages(self) -> list[StageState]:
        return [stage for stage in self.stages if stage.is_announced]

    @property
    def pods(self) -> list[PodState]:
        """The pods of the latest stage."""
        return self.stages[-1].pods if self.stages else []

    @property
    def forming(self) -> list[PodState]:
        return self.stages[-1].forming if self.stages else []

    @cached_property
    def flights_to_come(self) -> list[Flight]:
        """The flights whose first round has not been published, the next first."""
        begun = {pod.pod.flight_id for pod in self.stages[0].shown_pods} if self.stages else set()
        return [flight for flight in self.event.flights.all() if flight.pk not in begun]

    def points_taken(self, *stage_numbers: int) -> dict[UUID, float]:
        return _by_entry((p for p in self.penalties if p.kind == Sanction.Kind.POINTS), stage_numbers)

    def points_given(self, *stage_numbers: int) -> dict[UUID, float]:
        return _by_entry((b for b in self.bonuses if b.kind == Sanction.Kind.BONUS), stage_numbers)

    def vp_given(self, *stage_numbers: int) -> dict[UUID, float]:
        return _by_entry((b for b in self.bonuses if b.kind == Sanction.Kind.BONUS_VP), stage_numbers)

    @property
    def drafts(self) -> list[PodState]:
        return [pod for stage in self.stages for pod in stage.pods if pod.draft]

    @property
    def players(self) -> list[Entry]:
        """Everyone who is signed up to be ranked, whether or not they have arrived."""
        return [entry for entry in self.entries.values() if not entry.is_spare and entry.is_active]

    @property
    def competitors(self) -> Sequence[Competitor]:
        """Whoever is signed up to be drawn: the players, or in a team event the teams."""
        return (
            [team for team in self.teams.values() if team.is_active] if self.pack.team_size else self.players
        )

    @cached_property
    def competitors_by_id(self) -> dict[str, Competitor]:
        """Each by its id in the pairing engine, with spares and those who have dropped."""
        return {str(pk): each for pk, each in (self.teams if self.pack.team_size else self.entries).items()}

    def competitor_of(self, entry: Entry) -> Competitor | None:
        """The player, or in a team event their team."""
        return self.competitors_by_id.get(str(entry.team_id if self.pack.team_size else entry.pk))

    @property
    def field_size(self) -> int:
        """How many competitors began the event; before it begins, how many are likely to."""
        if self.stages:
            to_come = set(self.competitors) - set(self.stages[0].competitors) if self.flights_to_come else ()
            return self.stages[0].stage.entrants + len(to_come)
        return max(len(self.competitors), (self.event.expected_players or 0) // (self.pack.team_size or 1))

    @property
    def cut(self) -> int:
        """How many go on to a final stage; 0 if there is none."""
        return self.pack.final_stage.cut if has_cut(self.pack, self.field_size) else 0

    @cached_property
    def games_out(self) -> list[GameState]:
        games = (game for stage in self.stages for game in stage.published_games() if not game.is_confirmed)
        return sorted(games, key=lambda game: game.table or 0)

    @cached_property
    def matches_unset(self) -> list[MatchState]:
        """The published matches whose boards are not set."""
        return [match for stage in self.stages for match in stage.published_matches() if match.needs_boards]

    @property
    def is_playing(self) -> bool:
        """Whether any published round is not complete."""
        return any(pod.is_playing for stage in self.stages for pod in stage.pods)

    def tables_out_sentence(self) -> str:
        """Says what keeps the rounds in play from being complete, or is "" if nothing does."""
        if self.matches_unset:
            sentence = _(
                "The boards are not set yet for {matches}. Set them, or record a team as not playing."
            )
            return sentence.format(matches=listed((str(match) for match in self.matches_unset), most=8))
        tables = [game.table for game in self.games_out]
        if len(tables) > 1:
            sentence = _("Tables {tables} have no confirmed result yet. Enter them, or record a no-show.")
        else:
            sentence = _("Table {tables} has no confirmed result yet. Enter it, or record a no-show.")
        return sentence.format(tables=listed(tables, most=40)) if tables else ""


def load_event_state(event: Event, *, pack: Pack | None = None) -> EventState:
    """Loads the event's stages, pods, rounds and games.

    Pass ``pack`` to score the same sheets under other rules, to show what a change of rules would do.
    """
    pack = pack or event.pack
    # Each query is limited to what the earlier ones found, so a pod formed meanwhile is left out whole.
    stages = {stage.pk: stage for stage in event.stages.order_by("number")}
    pods = {pod.pk: pod for pod in Pod.objects.filter(stage__in=stages).order_by("number")}
    for pod in pods.values():
        pod.stage = stages[pod.stage_id]
    rounds = {r.pk: r for r in Round.objects.filter(pod__in=pods).order_by("number")}
    memberships = Membership.objects.filter(pod__in=pods).order_by("seed", "pk")
    places = list(memberships.values_list("pod", "entry", "team", "seed"))
    has_teams = bool(event.pack.team_size)
    matches = list(Match.objects.filter(round__in=rounds).order_by("position")) if has_teams else []
    entries = {entry.id: entry for entry in entries_of(event)}
    teams = teams_of(event, entries.values()) if has_teams else {}

    pod_states = {pk: PodState(pod, [], {}, []) for pk, pod in pods.items()}
    for pod_id, entry_id, team_id, seed in places:
        _place(pod_states[pod_id], teams[team_id] if team_id else entries[entry_id], seed)
    games: dict[int, list[GameState]] = {}
    for round_ in rounds.values():
        round_.pod = pods[round_.pod_id]
        pod_states[round_.pod_id].rounds.append(RoundState(round_, games.setdefault(round_.pk, [])))
    for game in game_states(games_in(event.pk), pack, entries, rounds):
        games[game.round.pk].append(game)
    stage_states = [
        StageState(stage, [pod for pod in pod_states.values() if pod.pod.stage_id == stage.pk])
        for stage in stages.values()
    ]
    in_force = event.sanctions.filter(kind__in=Sanction.PUBLIC, taken_back_at=None)
    penalties = [sanction for sanction in in_force if not sanction.is_bonus]
    bonuses = [sanction for sanction in in_force if sanction.is_bonus]
    for match in matches:
        match.round, match.a = rounds[match.round_id], teams[match.a_id]
        match.b = teams[match.b_id] if match.b_id else None
    for round_state in (each for pod in pod_states.values() for each in pod.rounds) if matches else ():
        own = [match for match in matches if match.round is round_state.round]
        round_state.matches.extend(match_states(own, pack, round_state.games, penalties))
    return EventState(event, pack, entries, stage_states, penalties, bonuses, teams)


def _place(pod: PodState, member: Entry | Team, seed: int | None) -> None:
    if isinstance(member, Team):
        pod.teams.append(member)
        pod.members.extend(member.players)
    else:
        pod.members.append(member)
    if seed:
        pod.seeds[member] = seed


def _by_entry(sanctions: Iterable[Sanction], stage_numbers: tuple[int, ...]) -> dict[UUID, float]:
    totals: dict[UUID, float] = {}
    for sanction in (each for each in sanctions if each.stage_number in stage_numbers):
        totals[sanction.entry_id] = totals.get(sanction.entry_id, 0) + sanction.amount
    return totals
