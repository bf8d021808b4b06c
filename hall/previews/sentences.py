"""The sentences of a preview: what differs between the event before a change and after it."""

from hall.previews.matches import of_matches, of_team_ranks, of_teams
from hall.rounds.knockout_faults import what_is_wrong
from pairing.queries.outlook import Outlook
from rulepacks.language import gettext as _
from rulepacks.words import count, listed, ordinal, score_line
from tournament.models import Entry, Pod
from tournament.queries.event_state import EventState
from tournament.queries.games import GameState

MOST_SHOWN, FEW_MOVES = 12, 5


def of_ranks(before: Outlook, after: Outlook) -> list[str]:
    """Who changes rank. In a long list, those who move by one place are only counted."""
    old, new, noun = before.ranks, after.ranks, after.state.pack.entry_noun
    moved = [entry for entry, rank in new.items() if old.get(entry, rank) != rank]
    moved.sort(key=lambda entry: -abs(old[entry] - new[entry]))
    told = moved if len(moved) <= FEW_MOVES else [e for e in moved if abs(old[e] - new[e]) > 1]
    joins, goes = _("{player} joins the standings, {new}."), _("{player} goes from {old} to {new}.")
    sentences = _at_most(of_team_ranks(before, after)) + _at_most(
        [joins.format(player=entry, new=ordinal(new[entry])) for entry in new if entry not in old]
        + [goes.format(player=entry, old=ordinal(old[entry]), new=ordinal(new[entry])) for entry in told]
    )
    if others := len(moved) - len(told):
        sentences.append(_("{players} will move by one place.").format(players=count(others, noun)))
    if gone := len(old.keys() - new.keys()):
        sentences.append(_("{players} will leave the standings.").format(players=count(gone, noun)))
    return sentences


def of_cut(before: Outlook, after: Outlook) -> list[str]:
    """Who enters or leaves the cut. A final that is set aside is compared with its replacement."""
    is_redone = bool(before.finalists and not after.finalists)
    old, new = before.finalists if is_redone else before.qualifiers, after.qualifiers
    if not (before.state.announced_stages and after.state.announced_stages):
        return []
    cut, sentences = max(len(old), after.state.cut), []
    if entering := [entry for entry in new if entry not in old]:
        sentences.append(_("Into the top {cut}: {entering}.").format(cut=cut, entering=listed(entering)))
    if leaving := [entry for entry in old if entry not in new]:
        sentences.append(_("Out of the top {cut}: {leaving}.").format(cut=cut, leaving=listed(leaving)))
    if after.finalists and old != new:
        sentences.append(_beside_the_final(after, is_same_players=not sentences))
    elif is_redone and old == new:
        sentences.append(
            _("The same teams go through again, with the same seeds.")
            if after.state.teams
            else _("The same players go through again, with the same seeds.")
        )
    elif old != new and not sentences and after.state.stages[0].is_finished:
        sentences.append(
            _("The same teams go through, with other seeds.")
            if after.state.teams
            else _("The same players go through, with other seeds.")
        )
    return sentences


def _beside_the_final(after: Outlook, *, is_same_players: bool) -> str:
    if after.qualifiers == after.finalists:
        return _("The first stage then gives the seeds that were announced. The final stays as it is.")
    if is_same_players:
        return _("This changes the seeds. The final stays as it is unless the organiser redoes the cut.")
    return _("This changes who made the cut. The final stays as it is unless the organiser redoes the cut.")


def of_knockout(before: Outlook, after: Outlook) -> list[str]:
    """What will be wrong with the knockout afterwards, unless it is just what was wrong before."""
    old, new = ([what_is_wrong(tie) for tie in seen.wrong_ties] for seen in (before, after))
    if old == new or not after.finalists:
        return []
    return new or [_("Everyone in it has then won the round before.")]


def of_players(before: Outlook, after: Outlook) -> list[str]:
    sentences, was = of_teams(before, after), before.state.entries
    old_pods, new_pods = _first_pods(before.state), _first_pods(after.state)
    for entry in (entry for entry in after.state.entries.values() if entry.pk in was):
        if entry.status != was[entry.pk].status:
            sentences.append(_new_status(entry))
        if entry in new_pods and not entry.team_id and new_pods[entry] != old_pods.get(entry):
            sentences.append(_("{player} joins “{pod}”.").format(player=entry, pod=new_pods[entry]))
    old, new, everyone = before.state, after.state, was | after.state.entries
    for ours, theirs, sentence in (
        (new.penalties, old.penalties, _("{player} gets a penalty: {sanction}.")),
        (old.penalties, new.penalties, _("{player} is rid of a penalty: {sanction}.")),
        (new.bonuses, old.bonuses, _("{player} gets {sanction}.")),
        (old.bonuses, new.bonuses, _("{player} loses {sanction}.")),
    ):
        sentences += [
            sentence.format(player=everyone[sanction.entry_id], sanction=sanction)
            for sanction in ours
            if sanction not in theirs
        ]
    return _at_most(sentences)


def _first_pods(state: EventState) -> dict[Entry, Pod]:
    return {entry: pod.pod for stage in state.stages[:1] for pod in stage.shown_pods for entry in pod.members}


def _new_status(entry: Entry) -> str:
    if entry.is_present:
        return _("{player} has a place, from the next draw.").format(player=entry)
    if entry.is_active:
        return _("{player} has a place, and is drawn once they have checked in.").format(player=entry)
    if entry.is_waiting:
        return _("{player} goes on the waiting list.").format(player=entry)
    return _("{player} is drawn no more.").format(player=entry)


def of_tables(before: Outlook, after: Outlook) -> list[str]:
    sentences = _at_most(of_matches(before, after) + _pods(before.state, after.state) + _games(before, after))
    drafts = [pod.rounds[-1].round for pod in after.state.drafts]
    for round_ in (pod.rounds[-1].round for pod in before.state.drafts):
        if round_ not in drafts:
            sentences.append(_("The draft of “{round}” is discarded.").format(round=round_))
        elif round_ in before.fresh_drafts and round_ not in after.fresh_drafts:
            sentences.append(_("The draft of “{round}” goes stale.").format(round=round_))
    if before.state.announced_stages and not after.state.announced_stages:
        sentences.append(_("No round is left, so the event goes back to before round 1."))
    return sentences


def _pods(before: EventState, after: EventState) -> list[str]:
    sizes = {pod.pod: len(pod.staying) for pod in before.pods}
    resized = [
        (pod, len(pod.staying)) for pod in after.pods if not (pod.is_finished or pod.pod.stage.is_knockout)
    ]
    return [
        _resized(pod.pod, sizes[pod.pod], size, after.pack.competitor_noun)
        for pod, size in resized
        if sizes.get(pod.pod, size) != size
    ]


def _resized(pod: Pod, before: int, size: int, noun: str) -> str:
    if size == 1:
        sentence = _("{pod} goes from {before} to {players}, who has no opponent left.")
    elif size % 2:
        sentence = _("{pod} goes from {before} to {players}, so one sits out each round.")
    else:
        sentence = _("{pod} goes from {before} to {players}.")
    return sentence.format(pod=pod, before=before, players=count(size, noun))


def _games(before: Outlook, after: Outlook) -> list[str]:
    old, new = before.games, after.games
    gone = [game for game_id, game in old.items() if game_id not in new]
    sentences = [
        f"{_where(game)}: {_who(game)}.{_faults(game)}" for game_id, game in new.items() if game_id not in old
    ]
    if results := sum(bool(game.b and (game.is_confirmed or game.claims)) for game in gone):
        sentences.append(
            _("{results} will no longer count. Every sheet is kept.").format(results=count(results, "result"))
        )
    sentences += [
        _("{where}: {who} is set aside.").format(where=_where(game), who=_who(game)) for game in gone
    ]
    for game_id, game in new.items():
        if game_id in old and (game.outcome, game.sides) != (old[game_id].outcome, old[game_id].sides):
            sentences.append(_corrected(old[game_id], game))
    had_left = {entry for entry in before.state.entries.values() if entry.has_dropped}
    for game in after.state.games_out:
        for entry in (entry for entry in game.players if entry.has_dropped and entry not in had_left):
            sentences.append(
                _("{where}: the game of {player} still needs a result or a forfeit.").format(
                    where=_where(game), player=entry
                )
            )
    return sentences


def _corrected(old: GameState, new: GameState) -> str:
    was, now = _result(old), _result(new)
    if was == now:
        sentence = _("{where}: it stays {now}, with other details on its sheet.")
    else:
        sentence = _("{where}: {was} becomes {now}.")
    sentence = sentence.format(where=_where(new), was=was, now=now)
    if old.outcome and new.outcome and old.winner == new.winner and old.outcome.points != new.outcome.points:
        was, now = (score_line(outcome.points) for outcome in (old.outcome, new.outcome))
        sentence += " " + _("Its tournament points go from {was} to {now}.").format(was=was, now=now)
    return sentence


def _where(game: GameState) -> str:
    if not game.table:
        return str(game.round)
    return _("{round}, table {table}").format(round=game.round, table=game.table)


def _who(game: GameState) -> str:
    if game.b:
        return _("{a} v {b}").format(a=game.a, b=game.b)
    if game.match_id:
        return _("a win by forfeit for {player}").format(player=game.a)
    result = _("a loss for {player}") if game.is_missed else _("a bye for {player}")
    return result.format(player=game.a)


def _faults(game: GameState) -> str:
    warnings = {"rematch": _("They have met already."), "barred": _("They are barred from meeting.")}
    return "".join(f" {warning}" for fault, warning in warnings.items() if fault in game.reason)


def _result(game: GameState) -> str:
    if game.outcome is None:
        return _("no result")
    verdict = (
        _("a win for {winner}").format(winner=game.winner)
        if game.winner
        else _("drawn")
        if game.outcome.is_drawn
        else _("a loss for both")
    )
    if game.outcome.mean_for is not None:
        return _("{verdict} (by forfeit, with their mean VP)").format(verdict=verdict)
    return f"{verdict} ({score_line(game.outcome.vp)})"


def _at_most(sentences: list[str]) -> list[str]:
    more = len(sentences) - MOST_SHOWN
    return sentences[:MOST_SHOWN] + [_("And {more} more.").format(more=more)] * (more > 0)
