"""Follows the demo's links to one of every page. A page that is not reached fails too."""

import re
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import pytest
from django.urls import resolve

from tests.hall.test_access import every_route
from tests.support.people import PHONE

pytestmark = pytest.mark.browser

# The demo has no muster by phone and no call; test_three_games.py looks at those.
IN_OTHER_TESTS = {"e/<slug>/me/games/<game_id>/muster/", "e/<slug>/staff/calls/<call_id>/"}
IN_OTHER_TESTS |= {"e/<slug>/me/change/"}  # it needs two links; see test_bad_wifi.py
IN_OTHER_TESTS |= {"e/<slug>/staff/players/mail/", "e/<slug>/address/<entry_id>/<token>/"}  # test_chasing.py
IN_OTHER_TESTS |= {route for route in every_route() if re.match("e/.*(<match_id>|for-team)", route)}
IN_OTHER_TESTS |= {
    route for route in every_route() if re.match("e/.*/(teams?|join)/", route)
}  # test_team_sign_up.py
IN_OTHER_TESTS |= {"players/<player_id>/details/", "e/<slug>/staff/settings/data/sites/"}  # test_players.py
IN_OTHER_TESTS |= {route for route in every_route() if route.startswith("seasons/<")}  # test_a_season.py
IN_OTHER_TESTS |= {"e/<slug>/me/league/log/<entry_id>/", "e/<slug>/staff/league/settle/"}  # test_league.py
IN_OTHER_TESTS |= {route for route in every_route() if re.match("laptop/|reach/", route)}  # test_laptop.py
IN_OTHER_TESTS |= {"e/<slug>/app/"}  # test_notifications.py
UNLINKED = ["/me/lost/", "/new-account/", "/password/x/y/", "/invitation/used/", "/p/lost/"]
NOT_PAGES = re.compile(
    r"""healthz|ping|.*/stream/.*|api/v1/.*|sign-out/|demo/.*
    |.*(\.webmanifest|\.js)
    |.*(\.json|\.html|\.toml|exports/<name>|<number>/file/|data/archive/|<map_id>/|<file_id>/|\.ics|print/pack/)""",
    re.VERBOSE,
)

# The words of each control that is off the screen or too narrow for them, folded ones included.
# A table may scroll sideways. A choice that holds a player's or a unit's name may be of any length.
CUT_OFF = """() => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  const pen = document.createElement("canvas").getContext("2d"), cut = [];
  for (const control of document.querySelectorAll("nav a, .btn, select, summary, .mh-rail li")) {
    const box = control.getBoundingClientRect(), style = getComputedStyle(control);
    if (box.width < 2 || control.closest(".table-responsive, .mh-tree")) continue;
    if (box.left < 0 || box.right > innerWidth) cut.push(control.textContent.trim());
    if (!control.options || "reveal" in control.dataset) continue; // that one only ever shows "Choose"
    const room = control.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    pen.font = style.font;
    const isName = (option) => /^[0-9a-f-]{36}$/.test(option.value) || control.name === "unit";
    const options = [...control.options].filter((option) => !isName(option));
    cut.push(...options.map((option) => option.text).filter((text) => pen.measureText(text).width > room));
  }
  return cut;
}"""


def kind_of(path):
    """Each printout and each part of the rules is a page of its own."""
    match = resolve(path)
    return re.sub(r"<\w+:", "<", match.route), match.kwargs.get("what") or match.kwargs.get("part") or ""


def is_a_button(laptop, route):
    parts = {"slug": "demo", "entry_id": str(uuid4()), "game_id": str(uuid4())}
    path = re.sub(r"<(\w+)>", lambda name: parts.get(name[1], "1"), route)
    return httpx.get(f"{laptop.url}/{path}", trust_env=False).status_code == 405


def test_every_page_fits_a_phone_and_passes_axe(visitors, laptop):
    organiser, _, player, *_ = re.findall(r"http\S+", laptop.output("demo"))
    seen, cut_off = set(), []
    for page, waiting in (
        (visitors.phone(player), ["/e/demo/me/", "/e/demo/me/roster/edit/"]),
        (
            visitors.laptop(organiser),
            ["/e/demo/staff/", "/e/demo/staff/draft/", "/new/", "/new-season/", "/import/", "/players/"],
        ),
        (visitors.laptop(), ["/sign-in/", "/e/demo/about/", *UNLINKED]),
    ):
        for path in waiting:
            route, part = kind_of(path)
            if (route, part) in seen or NOT_PAGES.fullmatch(route):
                continue
            assert page.goto(path).status < 500, path
            seen.add((route, part))
            name = "page-" + re.sub(r"\W+", "-", f"{route.removeprefix('e/<slug>/')}{part}")
            visitors.look(page, name, only_on_a_phone=True)
            page.set_viewport_size(PHONE)
            cut_off += [f"{name}: {words}" for words in page.evaluate(CUT_OFF)]
            links = page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
            waiting += [urlsplit(link).path for link in links if link.startswith(visitors.url)]

    assert not cut_off, "\n".join(cut_off)
    unseen = {route for route in every_route() if not NOT_PAGES.fullmatch(route)} - {
        route for route, _ in seen
    }
    assert {route for route in unseen if not is_a_button(laptop, route)} == IN_OTHER_TESTS
