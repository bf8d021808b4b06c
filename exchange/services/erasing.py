"""Erasing a person and keeping their results. It is the one write that changes history."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from exchange.erasure.copies import finish_erasures
from exchange.erasure.mentions import Person
from exchange.erasure.passages import ERASED_NAME, Eraser, Passage
from exchange.erasure.texts import rewrite_texts
from exchange.event_rows import rows_of
from exchange.models import CarriedCode, PlayingStaff, UnfinishedErasure
from pairing.models import Draw
from rosters.models import RosterVersion
from rosters.services.reports import forget_reports
from tableside.models import Muster, Stack
from tournament.access import Actor, Duty
from tournament.errors import Conflict, Invalid
from tournament.keys import digest, new_key
from tournament.models import ConfirmedAddress, Entry, Event, FormSubmission
from tournament.names import clean_name, fold_name, is_readable
from tournament.services.change import Change, changing
from tournament.services.namesakes import rename_pair_of
from tournament.services.players import forget_unused_players


@dataclass(frozen=True)
class Findings:
    """What is written about a person."""

    sure: int  # different texts that name them beyond doubt
    passages: list[Passage]

    @property
    def digest(self) -> str:
        return digest(" ".join(sorted(passage.id for passage in self.passages)))

    @property
    def likely(self) -> set[str]:
        return {passage.id for passage in self.passages if passage.is_likely}


@dataclass(frozen=True)
class Decision:
    """The organiser's answer to some findings."""

    erase: Collection[str]  # ids of passages
    seen: str  # the digest of those findings


def can_be_erased(entry: Entry) -> bool:
    return entry.has_dropped or entry.event.is_finished


def is_erased(entry: Entry) -> bool:
    lines = entry.event.log.filter(action="entry.erased", entry_ids__icontains=str(entry.pk))
    return entry.name == ERASED_NAME and lines.exists()


def find_mentions(event: Event, entry: Entry | None, names: Sequence[str] = ()) -> Findings:
    """Finds the texts that name a person, and changes nothing.

    ``names`` are any names or addresses besides the entry's own.
    """
    return _search(event, entry, _person(event, entry, names), chosen=(), save=False)


def _search(
    event: Event, entry: Entry | None, person: Person, *, chosen: Collection[str], save: bool
) -> Findings:
    eraser = Eraser(person, chosen)
    rewrite_texts(event, entry, person, eraser, save=save)
    return Findings(len(eraser.sure), list(eraser.passages.values()))


def erase_entry(
    entry: Entry, *, by: Actor, names: Sequence[str] = (), decision: Decision | None = None
) -> list[Passage]:
    """Erases a player's personal details, and returns the passages that were kept.

    Without a ``decision``, only the sure mentions are erased.
    """
    with changing(entry.event, by) as change:
        change.require(Duty.RUN)
        assert not entry.is_pair  # each member is erased alone
        entry.refresh_from_db()
        entry.event = change.event
        if not can_be_erased(entry):
            raise Conflict(
                _("{player} is still in the event. Drop them first, or wait until it has finished.").format(
                    player=entry
                )
            )
        if is_erased(entry) and not names:  # sent twice
            transaction.on_commit(finish_erasures)
            return []
        kept = _erase_texts(change, entry, names, decision)
        _delete_rosters(entry)
        _make_anonymous(entry)
        if entry.pair:  # the partner keeps their name, roster and link
            Entry.objects.filter(pk=entry.pair.pk).update(club="", fixed_table=None, request_digest="")
            rename_pair_of(change, entry)
        change.log("entry.erased", entry)
        return kept


def erase_names(
    event: Event, names: Sequence[str], *, by: Actor, decision: Decision | None = None
) -> list[Passage]:
    """Erases the names of someone who has no entry, as when theirs was deleted."""
    with changing(event, by) as change:
        change.require(Duty.RUN)
        if not any(map(is_readable, names)):
            raise Invalid(_("Type the name to erase."), field="names")
        kept = _erase_texts(change, None, names, decision)
        change.log("name.erased")
        return kept


def _erase_texts(
    change: Change, entry: Entry | None, names: Sequence[str], decision: Decision | None
) -> list[Passage]:
    event = change.event
    chosen, person = decision.erase if decision else (), _person(event, entry, names)
    findings = _search(event, entry, person, chosen=chosen, save=True)
    if decision and decision.seen != findings.digest:  # the refusal rolls back what was saved
        raise Conflict(_("Nothing is erased yet, since the text that was found has changed. Check it again."))
    UnfinishedErasure.objects.create(
        event_slug=event.slug,
        event_created_at=event.created_at,
        entry_id=entry.pk if entry else None,
        names=_own_names(entry, names),
    )
    _hide_in_draws(event, entry, person)
    _forget_searches(event)
    forget_reports(event)  # they quote the rosters
    event.refresh_from_db()
    change.refresh_everything()
    transaction.on_commit(finish_erasures)
    return [passage for passage in findings.passages if passage.id not in chosen]


def _known_as(entry: Entry) -> list[str]:
    return [entry.name, str(entry), *entry.earlier_names, entry.email]


def _own_names(entry: Entry | None, names: Sequence[str]) -> list[str]:
    own = [*names, *(_known_as(entry) if entry and not is_erased(entry) else [])]
    return list(filter(is_readable, map(clean_name, own)))


def _person(event: Event, entry: Entry | None, names: Sequence[str]) -> Person:
    others = [ERASED_NAME]
    for other in event.people:
        others += _known_as(other) if other != entry else []
    for staff in event.staff.select_related("user"):
        others += (
            [staff.user.name, staff.user.email] if not (entry and staff.user_id == entry.user_id) else []
        )
    return Person(_own_names(entry, names), filter(None, others))


def _delete_rosters(entry: Entry) -> None:
    """Deletes the entry's rosters, and its musters' stacks, which were chosen from them."""
    RosterVersion.objects.filter(entry=entry).delete()
    Stack.objects.filter(seat__entry=entry).delete()
    Muster.objects.filter(game__seats__entry=entry).update(state=Muster.State.CARDS)


def _hide_in_draws(event: Event, entry: Entry | None, person: Person) -> None:
    """Replaces the person's club, and any club or faction that names them, with a label in draw files.

    A replay needs to know only who shared one, so all its members get the same label.
    """
    for draw in rows_of(event, Draw):
        players, is_changed = draw.file["players"], False
        for part in ("club", "faction"):
            groups = {player["id"]: fold_name(player.get(part) or "") for player in players}
            numbers = {group: number for number, group in enumerate(dict.fromkeys(groups.values()))}
            hidden = {group for group in numbers if person.mentions_in(group.title())}
            if entry and part == "club" and (own := groups.get(str(entry.seated_id))):
                hidden.add(own)
            for player in (player for player in players if groups[player["id"]] in hidden):
                player[part], is_changed = f"{part} {draw.pk}-{numbers[groups[player['id']]]}", True
        if is_changed:
            draw.save(update_fields=["file"])


def _forget_searches(event: Event) -> None:
    """Removes the query strings from the event's stored redirects, since one can be a search for a name."""
    for submission in FormSubmission.objects.filter(leads_to__contains=f"/e/{event.slug}/").filter(
        leads_to__contains="?"
    ):
        FormSubmission.objects.filter(pk=submission.pk).update(leads_to=submission.leads_to.partition("?")[0])


def _make_anonymous(entry: Entry) -> None:
    entry.refresh_from_db(fields=["faction"])
    folded = fold_name(ERASED_NAME)
    if entry.folded_name != folded:
        last = Entry.with_members.filter(event=entry.event, folded_name=folded).aggregate(
            last=Max("namesake")
        )["last"]
        entry.name, entry.folded_name, entry.namesake = ERASED_NAME, folded, (last or 0) + 1
    entry.club = entry.email = entry.request_digest = ""
    entry.earlier_names = []
    entry.user, entry.fixed_table, entry.key = None, None, new_key()  # a fixed table can tell of a disability
    player_id, entry.player = entry.player_id, None
    entry.save()
    forget_unused_players([player_id])
    entry.answers.all().delete()
    entry.mails.all().delete()
    entry.push_subscriptions.all().delete()
    ConfirmedAddress.objects.filter(entry=entry).delete()
    CarriedCode.objects.filter(entry=entry).delete()
    PlayingStaff.objects.filter(entry=entry).delete()
