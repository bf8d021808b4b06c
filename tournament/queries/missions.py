"""Which mission a round is likely to want."""

from tournament.queries.play import Play


def shared_mission(play: Play, number: int) -> str:
    """The mission that another pod has been given for this round of the latest stage, if any."""
    given = (view.round for pod in play.pods for view in pod.published if view.round.number == number)
    known = {mission.name for mission in play.pack.missions}
    return next((round_.mission for round_ in given if round_.mission in known), "")


def suggested_mission(play: Play, number: int) -> str:
    """The same as the other pods, or else the first that has been played least."""
    played = [view.round.mission for stage in play.stages for pod in stage.pods for view in pod.published]
    names = (mission.name for mission in play.pack.missions)
    return shared_mission(play, number) or min(names, key=played.count, default="")
