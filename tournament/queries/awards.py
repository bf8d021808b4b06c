"""Every award of an event: those that the organiser gave, and those that its rankings give."""

from django.utils.translation import gettext as _

from tournament.access import Actor, can_see_awards, visible_entries
from tournament.models import Award, Entry
from tournament.queries.event_state import EventState
from tournament.queries.soft_rankings import can_see_every_ranking, ranking_winners
from tournament.queries.standings import expelled_in, standings


def all_awards(state: EventState) -> list[Award]:
    """The awards that stand. A ranking's is worked out, has no row, and is shared by players who are level.

    One that the organiser gave by hand takes the place of a ranking's with the same name.
    """
    given = list(state.event.awards.exclude(entry__in=expelled_in(state)).select_related("entry"))
    titles = {award.title.casefold() for award in given}
    ranked = [(ranking.name, entry) for ranking, entry in ranking_winners(state)]
    best = _("Best individual")
    if best.casefold() not in {title.casefold() for title, _entry in ranked}:
        ranked = [(best, entry) for entry in _best_individuals(state)] + ranked
    return given + [
        Award(event=state.event, entry=entry, title=title)
        for title, entry in ranked
        if title.casefold() not in titles
    ]


def _best_individuals(state: EventState) -> list[Entry]:
    """Whoever leads the individual standings of a team event, where the podium is the teams'."""
    rows = standings(state) if state.pack.team_size else []
    return [row.entry for row in rows if row.rank == 1 and row.games and not row.is_expelled]


def awards_shown(state: EventState, by: Actor) -> list[Award]:
    """The awards that this reader may see. A ranking's leader would tell staff who play how marks move."""
    if not (can_see_awards(by, state.event) and (awards := all_awards(state))):
        return []
    named = set(visible_entries(by, state.event).filter(pk__in=[award.entry_id for award in awards]))
    sees_rankings = can_see_every_ranking(by, state.event)
    return [award for award in awards if award.entry in named and (award.pk or sees_rankings)]
