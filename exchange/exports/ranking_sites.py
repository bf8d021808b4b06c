"""An event's results as the NAF and T3 take them. Neither site has yet been sent one of these files."""

import re
import unicodedata
from dataclasses import dataclass
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from rulepacks.words import listed
from tournament.errors import Conflict
from tournament.models import Entry, Game
from tournament.names import clean_name
from tournament.queries.event_state import EventState
from tournament.queries.ranking_sites import NAF, Purpose, site_answers
from tournament.queries.standings import standings

_MOST_NAMED = 20
# The bar that parts T3's fields, and what Unicode does not split into a Latin-1 letter and an accent.
_T3_SPELLINGS = str.maketrans("|ŁłĐđı‘’“”–—", "/LlDdi''\"\"--")


@dataclass(frozen=True)
class Report:
    content: bytes
    media_type: str
    name: str
    remarks: list[str]  # what the organiser should put right before sending it


def naf_report(state: EventState, *, organiser: str = "", team_rating: int = 0) -> Report:
    """The games that were played between two coaches who have each given a NAF name and number."""
    _require_finished(state)
    if not NAF.suits(state.pack):
        raise Conflict(_("The NAF needs touchdowns and casualties, and this event's sheet lacks them."))
    answers, zone = site_answers(state.event), ZoneInfo(state.event.time_zone)
    played = [g for stage in state.stages for g in stage.published_games() if g.sides and not g.forfeited]
    coaches = {
        entry: {
            "name": answers[entry.pk][Purpose.NAF_NAME],
            "number": _number(answers[entry.pk][Purpose.NAF_NUMBER]),
        }
        for game in played
        for entry in game.players
    }
    unknown = [entry for entry, coach in coaches.items() if not all(coach.values())]
    games = [game for game in played if all(all(coaches[entry].values()) for entry in game.players)]
    times = dict(
        Game.objects.filter(round__pod__stage__event=state.event).values_list("pk", "sheet__created_at")
    )

    root = ElementTree.Element("nafReport")
    _add(root, organiser=organiser)
    listing = ElementTree.SubElement(root, "coaches")
    reported = dict.fromkeys(entry for game in games for entry in game.players)
    for entry in reported:
        _add(ElementTree.SubElement(listing, "coach"), **coaches[entry], team=entry.faction)
    for game in games:
        element = ElementTree.SubElement(root, "game")
        _add(element, timeStamp=f"{times[game.id].astimezone(zone):%Y-%m-%d %H:%M}")
        for entry, side in zip(game.players, game.sides, strict=True):
            _add(
                ElementTree.SubElement(element, "playerRecord"),
                **coaches[entry],
                teamRating=team_rating,
                touchDowns=side.get("touchdowns", 0),
                badlyHurt=side.get("casualties", 0),
            )
    ElementTree.indent(root)
    remarks = [
        *_remark(_("These lack a NAF name or a number, so their games are left out: {players}."), unknown),
        *_remark(_("These have no team's race: {players}."), [one for one in reported if not one.faction]),
    ]
    content = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return Report(content, "application/xml", "naf.xml", remarks)


def t3_report(state: EventState, *, tournament: int = 0) -> Report:
    """The standings, as the program GoePP exports them."""
    _require_finished(state)
    answers, today = site_answers(state.event), timezone.localdate(timezone=ZoneInfo(state.event.time_zone))
    lines = [[f"#GoePP-Exportdatei, v1.3.3 Export vom {today:%d.%m.%Y}"], [f"#TID-{tournament}"]]
    unknown, respelt = [], []
    for row in standings(state):
        entry, given = row.entry, answers[row.entry.pk]
        first, _space, last = entry.name.rpartition(" ")
        team = state.teams[entry.team_id].name if entry.team_id in state.teams else entry.club
        texts = [given[Purpose.FIRST_NAME] or first, given[Purpose.LAST_NAME] or last]
        texts += [given[Purpose.NICKNAME], entry.faction, given[Purpose.TOWN], team]
        written = list(map(_for_t3, texts))
        points = f"{float(row.metrics['points']):.10g}"
        difference = sum(result.vp - result.vp_against for result in row.results if result.played)
        id_ = _number(given[Purpose.T3_ID])
        lines.append([id_ or "0", *written, str(row.rank), points, points, str(difference), *["0"] * 5])
        unknown += [] if id_ else [entry]
        respelt += [] if written == texts else [entry]
    remarks = [
        *_remark(_("These have no T3 number, and are written with 0: {players}."), unknown),
        *_remark(_("T3's file cannot hold every character in the details of {players}."), respelt),
    ]
    content = "".join("||".join([*line, "x\r\n"]) for line in lines).encode("iso-8859-1")
    return Report(content, "text/plain; charset=iso-8859-1", "t3.txt", remarks)


def _require_finished(state: EventState) -> None:
    if not state.event.is_finished:
        raise Conflict(_("The file can be downloaded once the event has finished."))


def _number(typed: str) -> str:
    """A member's number, as in "12345", "#12345" or "NAF 12 345", or "" if it is not one."""
    found = re.fullmatch(r"(?i)(?:naf|t3)?[ :#-]*([0-9][0-9 ]*)", typed)
    return found[1].replace(" ", "").lstrip("0") if found else ""


def _add(parent: ElementTree.Element, **children: object) -> None:
    for tag, value in children.items():
        ElementTree.SubElement(parent, tag).text = clean_name(str(value))


def _for_t3(text: str) -> str:
    """The text in Latin-1, without the bar that parts fields. Another letter loses its accent, or is "?"."""
    letters = unicodedata.normalize("NFC", clean_name(text)).translate(_T3_SPELLINGS)
    plain = (one if ord(one) < 256 else unicodedata.normalize("NFD", one)[0] for one in letters)
    return "".join(plain).encode("iso-8859-1", "replace").decode("iso-8859-1")


def _remark(sentence: str, entries: list[Entry]) -> list[str]:
    return [sentence.format(players=listed(map(format, entries), most=_MOST_NAMED))] if entries else []
