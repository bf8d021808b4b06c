"""Telling a player that one of their games is gone, and why."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models import Entry, Event
from tournament.queries.state_cache import cached_state

SHOWN_FOR, MOST_SHOWN = timedelta(days=31), 3
_LOGGED = "league.logged"
_SENTENCES = {
    "league.declined": _("{round}: {opponent} declined the game that you logged, so it does not count."),
    "league.withdrawn": _("{round}: {opponent} withdrew the game that they logged against you."),
    "league.set_aside": _(
        "{round}: the organiser set aside your game with {opponent}, so it does not count."
    ),
}


def games_called_off(event: Event, entry: Entry) -> list[str]:
    """Those that someone else called off lately, the latest first, until the two log another."""
    own = str(entry.pk)
    lines = event.log.filter(
        Q(entry_ids__0=own) | Q(entry_ids__1=own),
        action__in=(_LOGGED, *_SENTENCES),
        created_at__gt=timezone.now() - SHOWN_FOR,
    )
    latest = {other: line for line in lines.order_by("pk") for other in line.entry_ids if other != own}
    news = {
        other: line
        for other, line in latest.items()
        if line.action != _LOGGED and line.by_entry_id != entry.pk
    }
    entries = {str(pk): each for pk, each in cached_state(event).state.entries.items()} if news else {}
    return [
        _SENTENCES[line.action].format(round=line.details["round"], opponent=entries[other])
        for other, line in sorted(news.items(), key=lambda item: -item[1].pk)
        if other in entries
    ][:MOST_SHOWN]
