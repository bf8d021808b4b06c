"""Rankings that add soft scores to the games, as each reader may see them."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from django.utils.translation import gettext as _

from rulepacks import soft_scores
from rulepacks.metrics import Value
from rulepacks.pack import Pack
from rulepacks.ranking import HEAD_TO_HEAD, NEVER_SHOWN
from rulepacks.soft_scores import Part
from tournament.access import Actor
from tournament.errors import Forbidden
from tournament.models import Criterion, Entry, Event, RankingPart, SoftRanking
from tournament.queries.event_state import EventState
from tournament.queries.soft_marks import Marks, can_see_marks
from tournament.queries.standings import StageStandings

FEWEST_GIVERS = 3  # of two, either could take their own mark from the figure and be left with the other's


@dataclass(frozen=True)
class RankingRow:
    rank: int
    entry: Entry
    total: Fraction | None  # None, like a part, where it would show what one person gave
    parts: tuple[Fraction | None, ...]
    is_expelled: bool


@dataclass(frozen=True)
class RankingTable:
    ranking: SoftRanking
    parts: list[int | str]  # each a criterion's id, or a tie-break's key
    headings: list[str]  # of the parts
    rows: list[RankingRow]
    winners: list[Entry]  # of its award, who are several if nothing parts them

    @property
    def has_secrets(self) -> bool:
        return any(row.total is None for row in self.rows)


def tiebreak_keys(pack: Pack) -> dict[str, str]:
    """What can part a ranking's ties, besides criteria."""
    menu = {RankingPart.PLACE: _("Place in the standings")} | pack.tiebreak_menu
    return {key: name for key, name in menu.items() if key != HEAD_TO_HEAD}


def part_keys(pack: Pack) -> dict[str, str]:
    """What a ranking can add up, besides criteria."""
    return {key: name for key, name in pack.tiebreak_menu.items() if key not in NEVER_SHOWN}


def can_see_every_ranking(by: Actor, event: Event) -> bool:
    """With their winners."""
    return event.is_finished or can_see_marks(by, event)


def can_see_rankings(by: Actor, event: Event) -> bool:
    """A league can show, while it runs, those in which players' marks and votes have no part."""
    league = event.pack.league
    return (league.is_on and league.shows_rankings and event.has_started) or can_see_every_ranking(by, event)


def require_sight_of_rankings(by: Actor, event: Event) -> None:
    if not can_see_rankings(by, event):
        raise Forbidden(_("Until the event has finished, only staff who do not play can see its rankings."))


def rankings_shown(state: EventState, by: Actor) -> list[RankingTable]:
    """The rankings that this reader may see, with any figure that they may not see left out."""
    rankings = list(state.event.rankings.prefetch_related("parts"))
    if not (rankings and can_see_rankings(by, state.event)):
        return []
    marks, sees_all = Marks(state), can_see_marks(by, state.event)
    if not (sees_all or state.event.is_finished):
        sealed = {pk for pk, each in marks.criteria.items() if not each.is_from_staff}
        running = (each for each in rankings if sealed.isdisjoint(p.criterion_id for p in each.parts.all()))
        return [replace(_table(marks, ranking, {}), winners=[]) for ranking in running]
    secrets = {pk: set() if sees_all else _secret_for(marks, each) for pk, each in marks.criteria.items()}
    return [_table(marks, ranking, secrets) for ranking in rankings]


def ranking_winners(state: EventState) -> list[tuple[SoftRanking, Entry]]:
    """Who holds each ranking's award, whoever is asking."""
    if not (rankings := state.event.rankings.filter(gives_award=True).prefetch_related("parts")):
        return []
    marks = Marks(state)
    return [(each, entry) for each in rankings for entry in _table(marks, each, {}).winners]


def _table(marks: Marks, ranking: SoftRanking, secrets: dict[int, set[Entry]]) -> RankingTable:
    state, every = marks.state, list(ranking.parts.all())
    added = [part for part in every if part.weight is not None]
    tiebreaks = [part for part in every if part.weight is None]
    expelled = marks.expelled
    places = soft_scores.places(
        marks.players,
        [_part(marks, part) for part in added],
        scaled=ranking.is_scaled,
        tiebreaks=[_was_marked(marks, added), *(_values(marks, part) for part in tiebreaks)],
        expelled=expelled,
    )
    rows = []
    for place in places:
        worth = zip(added, place.parts, strict=True)
        shown = tuple(None if place.player in secrets.get(p.criterion_id or 0, ()) else w for p, w in worth)
        total = None if None in shown else place.total
        rows.append(RankingRow(place.rank, place.player, total, shown, place.player in expelled))
    is_decided = ranking.gives_award and any(place.total for place in places if place.player not in expelled)
    names: dict[int | str, str] = {pk: each.name for pk, each in marks.criteria.items()}
    names |= tiebreak_keys(state.pack).items()
    return RankingTable(
        ranking,
        parts=[part.of for part in added],
        headings=[names.get(part.of, part.tiebreak) for part in added],
        rows=rows,
        winners=[row.entry for row in rows if is_decided and row.rank == 1],
    )


def _was_marked(marks: Marks, added: list[RankingPart]) -> dict[Entry, Value]:
    """In a ranking without the games, a real mark goes above the opponents' mean that stands in for none."""
    criteria = [marks.criteria[part.criterion_id] for part in added if part.criterion_id]
    applies = len(criteria) == len(added) and any(each.is_from_opponents for each in criteria)
    marked = {mark.entry for each in criteria for mark in marks.counted(each)} if applies else set()
    return {entry: int(entry in marked) for entry in marks.players}


def _secret_for(marks: Marks, criterion: Criterion) -> set[Entry]:
    """The players whose value would show what one person gave them.

    That is everyone, if the marks have changed since they were first published: the difference would show it.
    """
    if criterion.is_from_staff:
        return set()
    if marks.have_changed(criterion):
        return set(marks.players)
    if criterion.is_vote and not criterion.among_opponents:
        return set()
    secret = {entry for entry in marks.players if len(marks.opponents[entry]) < FEWEST_GIVERS}
    if criterion.is_from_opponents:
        givers: dict[Entry, set[object]] = {entry: set() for entry in marks.players}
        for mark in marks.counted(criterion):
            givers[mark.entry].add(mark.giver_id or mark.pk)
        secret |= {entry for entry, own in givers.items() if len(own) < FEWEST_GIVERS}
    return secret


def _values(marks: Marks, part: RankingPart) -> dict[Entry, Value]:
    """Everyone's value. The games' figures are those of the first stage, which all of them played."""
    if criterion := marks.criteria.get(part.criterion_id or 0):
        received = marks.received(criterion)
        if criterion.is_vote:
            return dict(soft_scores.voted(received))
        if criterion.is_from_staff:
            return dict(soft_scores.judged(received))
        return dict(soft_scores.from_opponents(received, marks.expelled))
    values: dict[Entry, Value] = dict.fromkeys(marks.players, 0)
    if part.tiebreak == RankingPart.PLACE:
        return values | {row.entry: -row.rank for row in marks.standings}
    for first in marks.state.announced_stages[:1]:
        rows = StageStandings(marks.state, first, (part.tiebreak,)).overall()
        values |= {row.entry: row.key[0] for row in rows if row.entry in values}
    return values


def _rounds_open_to(state: EventState) -> Counter[Entry]:
    """How many rounds of the first stage each player could score in. A team's bye is not one."""
    rounds = Counter[Entry]()
    for first in state.announced_stages[:1]:
        rounds.update({entry: len(pod.published) for pod in first.pods for entry in pod.members})
        byes = (match for match in first.published_matches() if match.is_bye and not match.is_missed)
        rounds -= Counter(entry for match in byes for entry in match.a.players)
    return rounds


def _part(marks: Marks, part: RankingPart) -> Part[Entry]:
    values, rounds = _values(marks, part), _rounds_open_to(marks.state)
    if not (criterion := marks.criteria.get(part.criterion_id or 0)):
        best = soft_scores.best_possible(
            values, rounds, soft_scores.best_in_a_game(marks.state.pack, part.tiebreak)
        )
    elif criterion.among_opponents:
        best = {entry: criterion.most * max(rounds[entry], len(marks.opponents[entry])) for entry in values}
    else:
        best = dict.fromkeys(values, criterion.most * (len(values) - 1 if criterion.is_vote else 1))
    return Part(Fraction(part.weight or 0), values, best)
