"""The log's sentence for each action of this feature."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from rulepacks.words import listed, score_line
from tournament.words import gettext_lazy as _

SENTENCES = {
    "sheet.reported": _("{round}, table {table}: reported {player} v {other} as {after}."),
    "sheet.disputed": _("{round}, table {table}: disputed {player} v {other}, reporting {after}."),
    "sheet.confirmed": _("{round}, table {table}: confirmed {player} v {other} as {after}."),
    "sheet.forfeited": _(
        "{round}, table {table}: recorded a forfeit; {player} v {other} counts as {result}."
    ),
    "sheet.corrected": _("{round}, table {table}: corrected {player} v {other}. {changes}"),
    "sheet.cleared": _(
        "{round}, table {table}: cleared the result of {player} v {other}, which was {result}."
    ),
}


def result_phrases(action: str, details: Mapping[str, Any], players: Sequence[str]) -> dict[str, str]:
    """``{result}`` and ``{changes}``. A line from version 0.1.0 holds only the VP."""
    if action == "sheet.corrected":
        return {"changes": " ".join(_changes(details, players))}
    if action not in ("sheet.forfeited", "sheet.cleared"):
        return {}
    verdict, score = details.get("verdict"), score_line(details.get("after") or details["before"])
    if not verdict:
        return {"result": score}
    said = _verdict(verdict, players)
    return {"result": said if verdict["ending"] == "forfeit" else f"{said} ({score})"}


def _changes(details: Mapping[str, Any], players: Sequence[str]) -> list[str]:
    changes = []
    verdicts = [_verdict(verdict, players) for verdict in details.get("verdicts", ())]
    if len(set(verdicts)) > 1:
        changes.append(
            gettext("It was {before}, and is {after}.").format(before=verdicts[0], after=verdicts[1])
        )
    before, after = score_line(details["before"]), score_line(details["after"])
    if before != after:
        changes.append(gettext("VP were {before}, and are {after}.").format(before=before, after=after))
    else:
        changes.append(gettext("VP stay at {after}.").format(after=after))
    for figure in details.get("figures", ()):
        before, after = (_written(figure["kind"], figure[when], players) for when in ("before", "after"))
        sentence = gettext("“{label}” was {before}, and is {after}.")
        changes.append(sentence.format(label=figure["label"], before=before, after=after))
    return changes


def _verdict(verdict: Mapping[str, Any], players: Sequence[str]) -> str:
    if verdict["winner"] is None:
        return gettext("a loss for both") if verdict["ending"] == "forfeit" else gettext("a drawn game")
    wins = {
        "played": gettext("a win for {player}"),
        "forfeit": gettext("a win by forfeit for {player}"),
        "concession": gettext("a win by concession for {player}"),
    }
    return wins[verdict["ending"]].format(player=players[verdict["winner"]])


def _written(kind: str, values: Sequence[Any], players: Sequence[str]) -> str:
    if kind == "choice":
        chosen = gettext("{option} for {player}")
        return listed(chosen.format(option=v, player=p) for v, p in zip(values, players, strict=True))
    return _ticked(values, players) if kind == "flag" else score_line(values)


def _ticked(ticks: Sequence[bool], players: Sequence[str]) -> str:
    if all(ticks):
        return gettext("ticked for both")
    if any(ticks):
        return gettext("ticked for {player}").format(player=players[0 if ticks[0] else 1])
    return gettext("not ticked")
