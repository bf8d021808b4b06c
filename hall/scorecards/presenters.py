"""A score card laid out for one of its players, who is on the left."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from hall.results.sentences import victory
from hall.scorecards.parts import Control, Part, control_of, parts_of
from rulepacks.live.card import Card
from rulepacks.live.cells import MOST_STEPPED, SHARED, Cell
from rulepacks.scoring import Outcome, score
from rulepacks.sheet_fields import SheetField, figure_in
from rulepacks.words import figure
from tableside.models import Mark
from tableside.queries.cards import card_at, last_mark, place_of
from tableside.queries.secondaries import Known, known_secondaries
from tableside.queries.tables import side_of
from tournament.access import Actor
from tournament.models import Entry, Event
from tournament.queries.games import GameState

Headline = tuple[str, str, str]  # a label, then the reader's and the opponent's


@dataclass(frozen=True)
class SecondaryColumn:
    entry: Entry
    controls: list[Control]  # those on their list, then any others as they were scored: none changes place
    secret: list[Control]  # of those, the viewer's own that have not been scored
    is_sealed: bool  # whether the viewer has a secret list, scored or not
    to_reveal: list[Cell]  # for a player whose list this phone does not know
    strays: list[str]  # scored, though not on their list


@dataclass(frozen=True)
class ScorePage:
    totals: list[tuple[Entry, int]]
    verdict: str
    is_won: bool
    headlines: list[Headline]
    parts: list[Part]
    secondaries: list[SecondaryColumn]
    tally: list[tuple[SheetField, int, int]]
    caps_passed: list[tuple[Entry, str]]
    capped: list[tuple[Entry, SheetField]]  # marked beyond what the sheet allows
    last: Mark | None
    last_words: str


def score_page(event: Event, game: GameState, by: Actor) -> ScorePage:
    card, known, last = card_at(event, game, by), known_secondaries(by, game), last_mark(game)
    own = side_of(by, game)
    players = {side: game.players[side] for side in (own, 1 - own)}
    named = [control_of(card, cell, own) for cell in card.cells.values() if cell.is_secondary]
    return ScorePage(
        totals=[(entry, card.vp[side]) for side, entry in players.items()],
        verdict=standing(card, game),
        is_won=card.is_won,
        headlines=_headlines(card, own),
        parts=parts_of(card, players),
        secondaries=[_secondaries(card, named, entry, s, known[s]) for s, entry in players.items() if named],
        tally=_tally(card, own),
        capped=[(entry, field) for side, entry in players.items() for field in card.capped(side)],
        caps_passed=[(entry, cap) for side, entry in players.items() for cap in card.caps_passed(side)],
        last=last,
        last_words=_words(card, game, last) if last else "",
    )


def own_missions(event: Event, game: GameState, by: Actor) -> list[Headline]:
    """For a player's home page. It costs no query in a game where both play the same mission."""
    if not (event.pack.scores_live and event.pack.live.gives_own_missions):
        return []
    return _headlines(card_at(event, game, by), side_of(by, game))


def _headlines(card: Card, own: int) -> list[Headline]:
    pairs = zip(card.headlines(own), card.headlines(1 - own), strict=True)
    return [(label, ours, theirs) for (label, ours), (_label, theirs) in pairs]


def standing(card: Card, game: GameState) -> str:
    """Who leads, and by what."""
    said = _lead(card, game)
    if any(card.vp) and (awaited := card.awaited):
        return _("{standing}, before “{choice}” is revealed").format(standing=said, choice=awaited[0].label)
    return said


def _lead(card: Card, game: GameState) -> str:
    pack = card.pack
    outcome = score(pack, card.sides, needs_winner=game.needs_winner)
    if outcome.winner is None:
        if pack.sheet.winner_field:
            return _("No winner is ticked")
        if card.target:
            return _("Level. First to {target} VP wins").format(target=card.target)
        return _("Level") if card.vp[0] == card.vp[1] else _("As it stands, a drawn game")
    return _lead_of(card, outcome, outcome.winner, game.players[outcome.winner])


def _lead_of(card: Card, outcome: Outcome, winner: int, leader: Entry) -> str:
    pack = card.pack
    if pack.doubles and (pack.sheet.winner_field or card.is_won):
        return _("{leader} win").format(leader=leader)
    if pack.sheet.winner_field:
        return _("{leader} wins").format(leader=leader)
    if card.is_won:
        return _("{leader} has reached {target} VP, and wins").format(leader=leader, target=card.target)
    if card.target:
        vp = card.target - max(card.vp)
        if pack.doubles:
            return _("{leader} lead, and need {vp} more VP").format(leader=leader, vp=vp)
        return _("{leader} leads, and needs {vp} more VP").format(leader=leader, vp=vp)
    if pack.scoring.bands_in_force:
        points = f"{figure(outcome.points[winner])}–{figure(outcome.points[1 - winner])}"
        return _("As it stands, {points} to {leader}").format(points=points, leader=leader)
    if outcome.grade:
        return _("As it stands, {victory} for {leader}").format(victory=victory(outcome.grade), leader=leader)
    if outcome.decided_by:
        leads = _("{leader} lead on a decider") if pack.doubles else _("{leader} leads on a decider")
    else:
        leads = _("{leader} lead") if pack.doubles else _("{leader} leads")
    return leads.format(leader=leader)


def _tally(card: Card, own: int) -> list[tuple[SheetField, int, int]]:
    """How near each player is to the caps, where several capped fields make up the VP."""
    fields = [f for f in card.pack.sheet.fields if f.vp and 1 < f.most <= MOST_STEPPED]
    fields = [f for f in fields if f.is_scored_in(card.setting.mission)]
    ours, theirs = card.sides[own], card.sides[1 - own]
    return [(f, figure_in(ours, f.key), figure_in(theirs, f.key)) for f in fields if len(fields) > 1]


def _secondaries(
    card: Card, controls: list[Control], entry: Entry, side: int, known: Known
) -> SecondaryColumn:
    offered = [c for c in controls if c.cell.place.side == side]
    by_place = {control.cell.place: control for control in offered if control.value}
    scored = [by_place[place] for place in card.scores if place in by_place]
    held = [control for control in offered if control.cell.label in known.names]
    can_reveal = len(known.names) < card.setting.secondary_count > len(scored)
    return SecondaryColumn(
        entry=entry,
        controls=[*held, *(control for control in scored if control not in held)],
        secret=[] if known.is_public else [control for control in held if not control.value],
        is_sealed=bool(held) and not known.is_public,
        to_reveal=[control.cell for control in offered if not control.value] if can_reveal else [],
        strays=[control.cell.label for control in scored if held and control not in held],
    )


def _words(card: Card, game: GameState, mark: Mark) -> str:
    cell = card.cells.get(place_of(mark))
    if cell is None:
        return _("the last change")
    if cell.kind == "secondary" and not mark.value:  # it is secret again
        return _("a secondary taken back")
    owner = "" if mark.side == SHARED else f"{game.players[mark.side]}, "
    return (
        f"{owner}{card.label_of(cell)} {mark.value if cell.kind in ('number', 'secondary') else ''}".strip()
    )
