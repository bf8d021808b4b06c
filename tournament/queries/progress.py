"""How far an event has come, as its players know it."""

from rulepacks.plan import plan_first_stage
from tournament.models import Round
from tournament.queries.play import Play, PodView


def announced_pods(play: Play) -> list[PodView]:
    """Those of the latest stage that players know of."""
    return play.announced_stages[-1].shown_pods if play.announced_stages else []


def first_stage_rounds(play: Play) -> int:
    """Until the stage is announced, as many as the field would be given."""
    if play.announced_stages:
        return play.announced_stages[0].stage.round_count
    return plan_first_stage(play.pack, play.field_size).rounds


def unplayed_rounds(play: Play) -> list[Round]:
    """Each pod's latest round, where no game of it has been played."""
    latest = (pod.latest for pod in announced_pods(play) if pod.latest)
    return [view.round for view in latest if not any(game.sides for game in view.games)]
