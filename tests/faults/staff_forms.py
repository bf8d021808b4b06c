"""Finds every staff form, by opening each staff route in the table of routes, and fills it in."""

import re
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urlsplit

import lxml.html
from django.db import transaction
from django.urls import resolve

from tests.faults.uploads import upload_for
from tests.hall.test_access import ACCOUNTS, TABLE
from tests.support.forms import forms_in

STAFF_ROUTES = {route for route, who in TABLE.items() if not route.startswith("api/") and who <= ACCOUNTS}
# One account's own, which no second organiser can open.
STAFF_ROUTES -= {"players/<player_id>/manage/", "seasons/<season>/import/", "seasons/<season>/manage/"}
STAFF_ROUTES -= {route for route in TABLE if route.startswith("laptop/")}  # see tests/hall/laptop
# Where a form needs more than any words, number or choice.
TYPED = {
    "names": "Lunch",
    "typed_name": "Winter Open",
    "a-vp": "9",
    "b-vp": "4",
    "email": "new@example.org",
    "pack": "swiss",
    "slug": "year",
}
MOST_TRIES = 12


@dataclass(frozen=True)
class StaffForm:
    """A form that is ready to change something, as each of two organisers has it open."""

    name: str
    sendings: tuple  # of (browser, form)

    def send(self, who=0):
        browser, form = self.sendings[who]
        return _send(form, browser)


class Finder:
    def __init__(self, baseline, archive):
        self._baseline, self._archive = baseline, archive
        self.found, self.seen, self.opened, self.posted_to = {}, set(), set(), set()

    def look_through(self, hall, browsers):
        for page, response in self._pages(hall, browsers[0]):
            for place, form in enumerate(forms_in(response)):
                if (route := _route(form.action)) in STAFF_ROUTES:
                    self.posted_to.add(route)
                    self.seen.add(name := _name(form))
                    if name not in self.found:
                        self._try(name, page, place, form, browsers)

    def _pages(self, hall, browser):
        """Those with no id in their address, and all that they link to."""
        plain = (route.replace("<slug>", hall.event.slug) for route in sorted(STAFF_ROUTES))
        queue = ["/" + route for route in plain if "<" not in route]
        queue += [hall.url(f"staff/matches/{match.id}/") for match in hall.state.matches_unset]
        for page in queue:
            response = _open(page, browser)
            if response.status_code != 405:
                self.opened.add(_route(page))
            if response.status_code == 200 and "html" in response["Content-Type"]:
                yield page, response
                for link in lxml.html.fromstring(response.text).xpath("//a/@href"):
                    link = (urlsplit(page).path if link.startswith("?") else "") + link.partition("#")[0]
                    if link.startswith(hall.url("staff/")) and link not in queue and "paper=" not in link:
                        queue.append(link)

    def _try(self, name, page, place, form, browsers):
        for typed in _fillings(form, self._archive)[:MOST_TRIES]:
            if ready := self._ready(form.typed(**typed), browsers[0]):
                theirs = list(forms_in(_open(page, browsers[1])))[place].typed(**typed)
                other = self._ready(theirs, browsers[1]) or theirs
                self.found[name] = StaffForm(name, tuple(zip(browsers, (ready, other), strict=True)))
                return

    def _ready(self, form, browser):
        """The form whose sending makes the change, past any warning or preview. None if there is none."""
        for _step in range(3):
            with transaction.atomic():
                response = _send(form, browser)
                has_changed = bool(self._baseline.changes())
                transaction.set_rollback(True)
            assert response.status_code < 500, _name(form)
            if has_changed:
                return form
            going_on = [
                next_
                for next_ in (forms_in(response) if response.status_code in (200, 400, 409) else ())
                if "force" in next_.values or next_.values.get("action") in (["import"], ["erase"])
            ]
            if not going_on:
                return None
            form = going_on[0].typed(**({"why": "A reason"} if "why" in going_on[0].values else {}))
        return None


def _open(page, browser):
    """Without a trace, though showing a player's link is logged."""
    with transaction.atomic():
        response = browser.get(page)
        transaction.set_rollback(True)
    return response


def _send(form, browser):
    """With copies, since sending uses up a file, and so that no message waits in a cookie."""
    response = form.typed(**deepcopy(form.values)).send(browser)
    browser.cookies.pop("messages", None)
    return response


def _route(address):
    return re.sub(r"<\w+:", "<", resolve(urlsplit(address).path).route)


def _name(form):
    """Its page's name, and which of that page's buttons it is."""
    buttons = form.values.get("action", []) + ["revoke"] * ("revoke" in form.values)
    return " ".join([resolve(urlsplit(form.action).path).url_name, *buttons])


def _fillings(form, archive):
    """The form with what it requires, and then with one more box changed, until something differs."""
    boxes = [box for box in form.element.inputs if box.name and box.get("type") != "hidden"]
    needed = {box.name: TYPED[box.name] for box in boxes if box.name in TYPED}
    for place, box in enumerate(boxes):
        if box.get("type") == "file":
            file = upload_for(resolve(urlsplit(form.action).path).url_name, archive)
            needed |= {box.name: file} if file else {}
        elif box.get("required") is not None and not any(form.values.get(box.name, ())):
            needed.setdefault(box.name, _another_value(box, place))
    others = [(place, box) for place, box in enumerate(boxes) if box.get("type") != "file"]
    return [needed, *(needed | {box.name: _another_value(box, place)} for place, box in others)]


def _another_value(box, place):
    kind = box.get("type", box.tag)
    if kind == "select":
        options = [option for option in box.value_options if option and option != box.value] or [""]
        return options[place % len(options)]
    if kind in ("checkbox", "radio"):
        return [] if box.checked else box.get("value", "on")
    if kind == "datetime-local":
        return "2030-01-05T09:30"
    if kind == "number" or box.get("inputmode") in ("numeric", "decimal"):
        return str(int(float(box.value or 0)) + 2)
    if kind == "textarea" and "round_minutes = " in box.value:  # a whole pack
        return box.value.replace("round_minutes = ", "round_minutes = 1")
    return "Some words"
