"""A judge's decisions on rosters."""

from collections.abc import Collection

from django.db.models import Q

from rosters.models import RosterVersion
from rosters.queries.queue import Queue
from rosters.queries.reports import Checked, Checker, checked
from rosters.services.reports import check_now, keep_reports
from rulepacks.language import gettext as _
from tournament.access import Actor, Duty, rosters_are_public
from tournament.errors import Conflict, Invalid
from tournament.models import Event
from tournament.services.change import Change, changing

_ANSWER_ACTIONS = {True: "roster.in_order", False: "roster.in_breach", None: "roster.answer_undone"}


def approve(version: RosterVersion, *, by: Actor, reason: str = "", seen: str = "") -> None:
    """Approves a roster. An illegal one needs a ``reason``.

    ``seen`` is the report's stamp as the judge saw it. It is needed to overturn another judge's ruling.
    """
    with changing(version.entry.event, by) as change:
        _require_latest(change, version)
        if version.state == RosterVersion.State.APPROVED and reason in ("", version.note):
            return
        current = checked(change.event, version)
        _require_seen(change, current, seen)
        overrules = current.errors > 0
        if overrules and not reason:
            raise Invalid(_("This roster breaks a rule. To approve it anyway, say why."), field="note")
        _decide(change, version, RosterVersion.State.APPROVED, reason)
        change.log("roster.overruled" if overrules else "roster.approved", version.entry, public=overrules)
        if reason:  # it may give a roster away
            change.log(
                "roster.noted",
                version.entry,
                note=reason,
                public=overrules and rosters_are_public(change.event),
            )


def approve_clean(
    event: Event, version_ids: Collection[int], *, by: Actor, coverages: Collection[str] = ()
) -> int:
    """Approves those of the versions that are still waiting and have no finding and no bar.

    ``coverages`` are what the judge was told had been checked. A roster of which less is true is left.
    """
    with changing(event, by) as change:
        change.require(Duty.JUDGE)
        clean = [
            place.version_id
            for place in Queue(change.event).clean
            if place.version_id
            and place.version_id in version_ids
            and (not coverages or place.coverage in coverages)
        ]
        versions = RosterVersion.objects.filter(pk__in=clean)
        theirs = Q(pk__in=versions.values("entry"))  # in a join, SQLite tries each entry with each version
        entries = list(event.people.filter(theirs).only("event"))
        versions.update(state=RosterVersion.State.APPROVED, note="", judged_by=by.user)
        for entry in entries:
            change.log("roster.approved", entry)
        if entries:
            change.refresh_phones_where(theirs)
        return len(entries)


def answer(version: RosterVersion, key: str, is_in_order: bool | None, *, by: Actor) -> None:
    """Answers one of a roster's questions. ``None`` takes the answer back."""
    with changing(version.entry.event, by) as change:
        _require_latest(change, version)
        if (standing := version.answers.get(key)) == is_in_order:
            return
        checker = Checker(change.event)
        report = checker.of(version).report
        question = next((f for f in report.findings if f.is_question and f.key == key), None)
        if version.is_approved:
            raise Conflict(_("This roster has been approved, so it has no questions left."))
        if question is None:
            raise Conflict(_("That question is no longer asked. Look at the roster again."))
        if None not in (standing, is_in_order):
            raise Conflict(_("That question has been answered the other way. Undo that answer first."))
        others = {its_key: given for its_key, given in version.answers.items() if its_key != key}
        version.answers = others if is_in_order is None else others | {key: is_in_order}
        version.save(update_fields=["answers"])
        keep_reports(change.event, checker, [Checked(version, report)])
        change.log(_ANSWER_ACTIONS[is_in_order], version.entry, note=question.message)
        change.refresh_phones(version.entry)


def send_back(version: RosterVersion, note: str, *, by: Actor, seen: str = "") -> None:
    """Returns a roster to its player, who may replace it even after the deadline.

    ``seen`` is as for ``approve``.
    """
    with changing(version.entry.event, by) as change:
        _require_latest(change, version)
        if version.state == RosterVersion.State.RETURNED and note == version.note:
            return
        _require_seen(change, checked(change.event, version), seen)
        if not note:
            raise Invalid(_("Write a note, so that the player knows what to correct."), field="note")
        _decide(change, version, RosterVersion.State.RETURNED, note)
        change.log("roster.returned", version.entry, note=note)


def bar_unit(version: RosterVersion, index: int, reason: str, *, by: Actor) -> None:
    with changing(version.entry.event, by) as change:
        name = _unit_name(change, version, index)
        if not reason:
            raise Invalid(_("Say why it is barred; the player will see this."), field="reason")
        if version.barred.get(str(index)) == reason:
            return
        _require_no_other_bar(version, index, name, reason)
        _set_bars(change, version, version.barred | {str(index): reason})
        change.log("roster.unit_barred", version.entry, unit=name, note=reason)


def lift_bar(version: RosterVersion, index: int, *, by: Actor, reason_seen: str = "") -> None:
    with changing(version.entry.event, by) as change:
        name = _unit_name(change, version, index)
        if str(index) in version.barred:
            if reason_seen:
                _require_no_other_bar(version, index, name, reason_seen)
            _set_bars(change, version, {key: why for key, why in version.barred.items() if key != str(index)})
            change.log("roster.bar_lifted", version.entry, unit=name)


def _unit_name(change: Change, version: RosterVersion, index: int) -> str:
    _require_latest(change, version)
    units = checked(change.event, version).report.roster.units
    if not 0 <= index < len(units):
        raise Invalid(_("That is not on this roster."))
    return units[index].name


def _require_no_other_bar(version: RosterVersion, index: int, name: str, reason: str) -> None:
    if (standing := version.barred.get(str(index), reason)) != reason:
        raise Conflict(
            _("{unit} has been barred meanwhile: “{reason}”. To change that, lift the bar.").format(
                unit=name, reason=standing
            )
        )


def _set_bars(change: Change, version: RosterVersion, barred: dict[str, str]) -> None:
    version.barred = barred
    version.save(update_fields=["barred"])
    check_now(change.event, version)
    change.refresh_phones_where(Q(pk=version.entry_id))


def _require_latest(change: Change, version: RosterVersion) -> None:
    change.require(Duty.JUDGE)
    version.refresh_from_db(fields=["state", "note", "barred", "answers", "judged_by"])
    version.entry.refresh_from_db(fields=["faction"])
    if version.entry.rosters.filter(number__gt=version.number).exists():
        raise Conflict(
            _("{player} has handed in a newer roster since you opened this one. Check that.").format(
                player=version.entry
            )
        )


def _require_seen(change: Change, current: Checked, seen: str) -> None:
    """Refuses a ruling if the roster or its report has changed since the judge saw it.

    Without a stamp, a judge may rule only on a waiting roster, or change their own ruling.
    """
    version = current.version
    is_waiting = version.state == RosterVersion.State.WAITING
    if seen == current.stamp or (not seen and (is_waiting or version.judged_by == change.by.user)):
        return
    if seen.startswith(version.stamp):
        news = _("What the checks found in this roster has changed since you opened it.")
    elif is_waiting:
        news = _("This roster or its bars have changed since you opened it.")
    elif version.state == RosterVersion.State.RETURNED:
        news = _("{judge} has returned this roster: “{note}”.")
    else:
        news = _("{judge} has approved this roster.")
    raise Conflict(
        _(
            "{news} Your ruling was not saved. Look at it again, and rule once more if you still mean to."
        ).format(news=news.format(judge=version.judged_by or _("A judge"), note=version.note))
    )


def _decide(change: Change, version: RosterVersion, state: RosterVersion.State, note: str) -> None:
    version.state, version.note, version.judged_by = state, note, change.by.user
    version.save(update_fields=["state", "note", "judged_by"])
    change.refresh_phones(version.entry)
