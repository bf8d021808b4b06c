"""Giving marks and votes. No log line holds a value, and what players send themselves leaves no line."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournament.access import Actor, Duty, require
from tournament.errors import Conflict, Forbidden, Invalid
from tournament.models import Criterion, Entry, Event, SoftMark
from tournament.queries.entrants import has_published_game
from tournament.queries.event_state import load_event_state
from tournament.queries.games import games_of
from tournament.queries.lookups import get_or_not_found
from tournament.queries.soft_marks import Marks, asked_of_players, can_be_marked, can_see_marks
from tournament.services.change import Change, changing


def judge(
    entry: Entry, criterion_id: int, value: Decimal | None, *, items: Sequence[float] = (), by: Actor
) -> None:
    """Gives or replaces this member of staff's own mark. With no ``value`` it is taken back."""
    with changing(entry.event, by) as change:
        criterion = _criterion(change, criterion_id, Criterion.GivenBy.STAFF)
        change.require(Duty.DESK)
        entry = get_or_not_found(change.event.entries, pk=entry.pk)
        if by.among([entry]):
            raise Forbidden(_("You cannot mark yourself. Ask other staff to do it."))
        if entry.is_spare:
            raise Invalid(_("A spare is not ranked, and so is not marked."))
        own = criterion.marks.filter(entry=entry, judge=by.user)
        if value is None:
            if own.delete()[0]:
                change.log("mark.taken_back", entry, name=criterion.name)
            return
        _require_in_range(criterion, value)
        if list(own.values_list("value", "items")) != [(value, list(items))]:
            mark = {"value": value, "items": list(items)}
            criterion.marks.update_or_create(entry=entry, judge=by.user, defaults=mark)
            change.log("mark.given", entry, name=criterion.name)


def mark_opponent(
    entry: Entry, criterion_id: int, game_id: UUID, value: Decimal, *, giver: Entry | None = None, by: Actor
) -> None:
    """Gives or replaces a player's mark for ``entry``, whom they played in that game.

    Staff name the ``giver`` of a mark that was handed in on paper.
    """
    with changing(entry.event, by) as change:
        criterion = _criterion(change, criterion_id, Criterion.GivenBy.OPPONENT)
        giver = _player(change, criterion, giver)
        if giver == entry:
            raise Forbidden(_("You cannot mark yourself."))
        game = next((game for game in games_of(change.event, giver) if game.id == game_id), None)
        if game is None or game.opponent_of(giver) != entry:
            raise Forbidden(_("You can mark only your opponent, in a game that you played and that counts."))
        if not can_be_marked(game):
            raise Conflict(_("A forfeit, or a game with a spare, has no marks."))
        _require_in_range(criterion, value)
        mark = {"entry": entry, "value": value}
        if not criterion.marks.filter(giver=giver, game_id=game_id, **mark).exists():
            criterion.marks.update_or_create(giver=giver, game_id=game_id, defaults=mark)
            _log_if_from_paper(change, criterion, giver)
        change.refresh_phones(giver)


def vote(
    event: Event,
    criterion_id: int,
    picks: Mapping[int, UUID],
    *,
    is_whole: bool = True,
    giver: Entry | None = None,
    by: Actor,
) -> None:
    """Casts a player's vote. ``picks`` are entries' ids, by what each is worth.

    A whole vote replaces their earlier one. Otherwise only picks of the same worth or player are replaced.
    Staff name the ``giver`` of a vote that was handed in on paper.
    """
    with changing(event, by) as change:
        criterion = _criterion(change, criterion_id, Criterion.GivenBy.VOTE)
        voter, chosen = _player(change, criterion, giver), set(picks.values())
        if voter.pk in chosen:
            raise Forbidden(_("You cannot vote for yourself."))
        if not _contenders(event).filter(pk=voter.pk).exists():
            raise Forbidden(_("You can vote once you have had a game."))
        if not picks or not set(picks) <= set(range(1, criterion.most + 1)):
            sentence = _("Pick a player. A pick is worth a whole number from 1 to {most}.")
            raise Invalid(sentence.format(most=criterion.most), field="value")
        if len(chosen) < len(picks):
            raise Invalid(_("Choose a different player for each pick."))
        if candidates(criterion, voter).filter(pk__in=chosen).count() < len(chosen):
            if criterion.among_opponents:
                raise Forbidden(_("You can vote only for someone whom you have played."))
            raise Invalid(_("You can vote only for someone who is playing in this event."))
        own = criterion.marks.filter(giver=voter)
        if dict(own.values_list("value", "entry")) != picks:
            own.filter(Q() if is_whole else Q(value__in=picks) | Q(entry__in=chosen)).delete()
            for worth, entry_id in picks.items():
                criterion.marks.create(giver=voter, entry_id=entry_id, value=worth)
            _log_if_from_paper(change, criterion, voter)
        change.refresh_phones(voter)


def candidates(criterion: Criterion, voter: Entry) -> QuerySet[Entry]:
    """Those whom this player can vote for."""
    others = _contenders(criterion.event).exclude(pk=voter.pk).order_by("folded_name", "namesake")
    if not criterion.among_opponents:
        return others
    games = filter(can_be_marked, games_of(criterion.event, voter))
    return others.filter(pk__in=[entry.pk for game in games for entry in game.players])


def _contenders(event: Event) -> QuerySet[Entry]:
    taking_part = has_published_game() if event.has_started else Q(status=Entry.Status.ACTIVE)
    return event.entries.filter(taking_part, is_spare=False)


def leave_out(event: Event, mark_id: int, *, is_left_out: bool, by: Actor) -> None:
    """Stops a mark from counting, or lets it count again. Its giver is not told."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        change.require_unfinished()
        if not can_see_marks(by, event):
            raise Forbidden(_("You play in this event, so ask an organiser who does not."))
        mark = get_or_not_found(SoftMark.objects, criterion__event=event, pk=mark_id)
        if mark.is_left_out != is_left_out:
            SoftMark.objects.filter(pk=mark.pk).update(is_left_out=is_left_out)
            change.log("mark.left_out" if is_left_out else "mark.counted", name=mark.criterion.name)


def note_published_marks(event: Event) -> None:
    """Notes what the marks were when the event first finished, so that a later change can be kept secret."""
    if unpublished := list(event.criteria.filter(first_published="")):
        marks = Marks(load_event_state(event))
        for criterion in filter(marks.counted, unpublished):
            event.criteria.filter(pk=criterion.pk).update(first_published=marks.digest(criterion))


def _criterion(change: Change, criterion_id: int, given_by: str) -> Criterion:
    change.require_unfinished()
    if criterion := change.event.criteria.filter(pk=criterion_id, given_by=given_by).first():
        return criterion
    raise Conflict(_("The organiser has changed or removed that criterion. Reload the page."))


def require_may_enter_paper(by: Actor, event: Event) -> None:
    require(by, Duty.DESK)
    if not can_see_marks(by, event):
        raise Forbidden(_("You play in this event, so ask staff who do not to enter marks from paper."))


def _log_if_from_paper(change: Change, criterion: Criterion, giver: Entry) -> None:
    """The line names no player, since staff who play read the log."""
    if giver != change.by.entry:
        change.log("mark.from_paper", name=criterion.name)


def _player(change: Change, criterion: Criterion, on_paper: Entry | None) -> Entry:
    if on_paper:
        require_may_enter_paper(change.by, change.event)
    player = get_or_not_found(change.event.entries, pk=on_paper.pk) if on_paper else change.by.entry
    if player is None:
        raise Forbidden(_("Only players give “{name}”.").format(name=criterion))
    if not asked_of_players(change.event.pk).filter(pk=criterion.pk).exists():
        raise Conflict(_("“{name}” is closed.").format(name=criterion))
    return player


def _require_in_range(criterion: Criterion, value: Decimal) -> None:
    if not 0 <= value <= criterion.most:
        sentence = _("A mark for “{name}” must be from 0 to {most}.")
        raise Invalid(sentence.format(name=criterion, most=criterion.most), field="value")
