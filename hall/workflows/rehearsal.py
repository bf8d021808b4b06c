"""Shows what a change will do by doing it, looking, and rolling it back."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from pairing.queries.readiness import stale_drafts
from pairing.queries.stages import cut_as_it_would_be, line_up
from rulepacks.words import count, listed, ordinal
from tournament.keys import digest
from tournament.models import Entry, Event, Pod, Stage
from tournament.queries.games import GameView
from tournament.queries.play import Play, load_play
from tournament.queries.standings import StageStandings, rank_changes

MOST_SHOWN, FEW_MOVES = 12, 5


@dataclass(frozen=True)
class Effects:
    ranks: list[str]
    cut: list[str]
    tables: list[str]

    @property
    def digest(self) -> str:
        """Without the ranks, which shift with every result that comes in while the organiser reads."""
        return digest(repr((self.cut, self.tables)))


def rehearse(event: Event, work: Callable[[], object]) -> Effects:
    """A refusal comes through as it would for real."""
    with transaction.atomic():
        event.refresh_from_db(from_queryset=Event.objects.select_for_update(no_key=True))
        before = load_play(event)
        cut_before, was_stale = _cut(before), {pod.pod for pod in stale_drafts(before)}
        work()
        after = load_play(event)
        newly_stale = [pod.rounds[-1].round for pod in stale_drafts(after) if pod.pod not in was_stale]
        effects = Effects(
            ranks=_ranks(before, after),
            cut=_cut_changes(cut_before, after),
            tables=_at_most(_pods(before, after) + _tables(before, after))
            + [_("The draft of “{round}” goes stale.").format(round=round_) for round_ in newly_stale],
        )
        transaction.set_rollback(True)
    event.refresh_from_db()
    return effects


def _ranks(before: Play, after: Play) -> list[str]:
    """One player's fall moves everyone they pass by a place, which is no news in a long list."""
    moved = sorted(rank_changes(before, after), key=lambda move: -abs(move[1] - move[2]))
    told = moved if len(moved) <= FEW_MOVES else [move for move in moved if abs(move[1] - move[2]) > 1]
    sentences = _at_most(
        [
            _("{player} goes from {old} to {new}.").format(player=entry, old=ordinal(old), new=ordinal(new))
            for entry, old, new in told
        ]
    )
    if others := len(moved) - len(told):
        sentences.append(_("{players} will move by one place.").format(players=count(others, "player")))
    return sentences


def _cut(play: Play) -> list[Entry]:
    """Who the first stage puts through, as things stand."""
    if len(play.announced_stages) > 1:
        return cut_as_it_would_be(play) or play.stages[1].members
    if not (play.announced_stages and play.cut):
        return []
    if (due := line_up(play)) and due.number == Stage.FINAL:
        return due.entries
    rows = StageStandings(play, play.stages[0]).overall()
    return [row.entry for row in rows if row.entry.is_active][: play.cut]


def _cut_changes(before: list[Entry], play: Play) -> list[str]:
    after, sentences = _cut(play), []
    if entering := [entry for entry in after if before and entry not in before]:
        sentences.append(_("Into the top {cut}: {entering}.").format(cut=play.cut, entering=listed(entering)))
    if leaving := [entry for entry in before if after and entry not in after]:
        sentences.append(_("Out of the top {cut}: {leaving}.").format(cut=play.cut, leaving=listed(leaving)))
    if before != after and cut_as_it_would_be(play):
        sentences.append(
            _("This changes who made the cut. The final stays as it is unless the organiser redoes the cut.")
            if entering or leaving
            else _("This changes the seeds. The final stays as it is unless the organiser redoes the cut.")
        )
    return sentences


def _pods(before: Play, after: Play) -> list[str]:
    sizes = {pod.pod: len(pod.staying) for pod in before.pods}
    resized = [
        (pod, len(pod.staying)) for pod in after.pods if not (pod.is_finished or pod.pod.stage.is_knockout)
    ]
    return [
        _resized(pod.pod, sizes[pod.pod], size) for pod, size in resized if sizes.get(pod.pod, size) != size
    ]


def _resized(pod: Pod, before: int, size: int) -> str:
    if size % 2:
        return _("{pod} goes from {before} to {players}, so one sits out each round.").format(
            pod=pod, before=before, players=count(size, "player")
        )
    return _("{pod} goes from {before} to {players}.").format(
        pod=pod, before=before, players=count(size, "player")
    )


def _tables(before: Play, after: Play) -> list[str]:
    old, new = (
        {g.id: g for stage in play.stages for g in stage.published_games()} for play in (before, after)
    )
    gone = [game for game_id, game in old.items() if game_id not in new]
    sentences = [
        f"{_where(game)}: {_who(game)}.{_faults(game)}" for game_id, game in new.items() if game_id not in old
    ]
    if results := sum(bool(game.sides or game.claims) for game in gone):
        sentences.append(
            _("{results} will no longer count. Every sheet is kept.").format(results=count(results, "result"))
        )
    sentences += [
        _("{where}: {who} is set aside.").format(where=_where(game), who=_who(game)) for game in gone
    ]
    for game_id, game in new.items():
        if game_id in old and game.outcome != old[game_id].outcome:
            was, now = _result(old[game_id]), _result(game)
            sentences.append(_("{where}: {was} becomes {now}.").format(where=_where(game), was=was, now=now))
    had_left = {entry for entry in before.entries.values() if entry.has_dropped}
    for game in after.games_out:
        for entry in (entry for entry in game.players if entry.has_dropped and entry not in had_left):
            sentences.append(
                _("{where}: the game of {player} still needs a result or a forfeit.").format(
                    where=_where(game), player=entry
                )
            )
    return sentences


def _where(game: GameView) -> str:
    if not game.table:
        return str(game.round)
    return _("{round}, table {table}").format(round=game.round, table=game.table)


def _who(game: GameView) -> str:
    if game.b:
        return _("{a} v {b}").format(a=game.a, b=game.b)
    result = _("a loss for {player}") if game.is_missed else _("a bye for {player}")
    return result.format(player=game.a)


def _faults(game: GameView) -> str:
    warnings = {"rematch": _("They have met already."), "barred": _("They are barred from meeting.")}
    return "".join(f" {warning}" for fault, warning in warnings.items() if fault in game.reason)


def _result(game: GameView) -> str:
    if game.outcome is None:
        return _("no result")
    verdict = (
        _("a win for {winner}").format(winner=game.winner)
        if game.winner
        else _("drawn")
        if game.outcome.is_drawn
        else _("a loss for both")
    )
    return f"{verdict} ({game.outcome.vp[0]}–{game.outcome.vp[1]})"


def _at_most(sentences: list[str]) -> list[str]:
    more = len(sentences) - MOST_SHOWN
    return sentences[:MOST_SHOWN] + [_("And {more} more.").format(more=more)] * (more > 0)
