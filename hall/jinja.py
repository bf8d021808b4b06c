"""The Jinja environment. Django's own engine took most of the time of a player's request."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.functional import SimpleLazyObject
from jinja2 import Environment, StrictUndefined, select_autoescape
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from exchange.commands import command
from hall.laptop.guard import is_a_laptop, seems_on_laptop
from hall.missions.links import with_links
from hall.results.sentences import result_for
from hall.rounds.briefing import primary_lines
from hall.rounds.clock_markup import round_clock, table_clock
from hall.rounds.pairing_words import pairing_in_words
from hall.web import markup, player_guard
from hall.web.decorators import signed_in_user
from hall.web.filters import FILTERS
from rulepacks import language
from rulepacks.live.words import sheet_in_words
from rulepacks.scoring_words import scoring_in_words
from rulepacks.team_words import teams_in_words
from tournament.services.missions import ROLL


@lru_cache(maxsize=512)
def url(page: str, *arguments: object) -> str:
    return reverse(page, args=arguments)


# A view's context hides any of these with the same name, and is itself hidden by the context processors'.
GLOBALS = {
    "accounts_are_open": lambda: settings.OPEN_ACCOUNTS,
    "cached": markup.cached,
    "command": command,
    "current": markup.current,
    "field": markup.field,
    "is_a_laptop": is_a_laptop,
    "is_https": lambda: settings.IS_HTTPS,
    "language": translation.get_language,
    "pairing_in_words": pairing_in_words,
    "primary_lines": primary_lines,
    "qr": markup.qr,
    "querystring": markup.querystring,
    "roll_for_mission": ROLL,
    "round_clock": round_clock,
    "scoring_in_words": scoring_in_words,
    "seems_on_laptop": seems_on_laptop,
    "sheet_in_words": sheet_in_words,
    "sends_mail": lambda: settings.SENDS_MAIL,
    "server_time": timezone.now,
    "status": markup.status,
    "table_clock": table_clock,
    "teams_in_words": teams_in_words,
    "url": url,
}

# What the layouts read, for a page that does not say. An error page has not even a request.
PAGE_DEFAULTS = {
    "event": None,
    "user": AnonymousUser(),
    "messages": (),
    "etag": "",  # this and the rest belong to pages that keep themselves current; see hall/live
    "stream": "",
    "live_version": "",
    "fragment": "",
    "is_from_script": False,
    "is_refresh": False,
}


def one_token(request: HttpRequest) -> dict[str, object]:
    """The hidden inputs of a page's forms: one CSRF token for them all, and the player's id."""
    return {"csrf_input": SimpleLazyObject(lambda: csrf_input(request) + player_guard.hidden_input(request))}


def account(request: HttpRequest) -> dict[str, object]:
    """Who is signed in, for the pages that belong to no event. Django's own ``user`` would query lazily."""
    is_event_page = request.resolver_match and "slug" in request.resolver_match.kwargs
    return {"user": user} if not is_event_page and (user := signed_in_user(request)) else {}


class _JoinLines(Extension):
    """Turns each line break of an HTML template, with its indentation, into one space as it is compiled.

    So no phone downloads the layout of the source. ``trim_blocks`` would also run words together.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        is_mail = (stream.name or "").endswith(".txt")
        for token in stream:
            is_markup = token.type == "data" and not is_mail
            yield token._replace(value=re.sub(r"\s*\n\s*", " ", token.value)) if is_markup else token


class _Environment(Environment):
    def make_globals(self, d: Mapping[str, Any] | None) -> dict[str, Any]:
        """A template's globals as a plain dictionary, which is quicker to copy than Jinja's chain."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {
        "autoescape": select_autoescape(disabled_extensions=["txt"], default=True),  # mail is plain text
        "undefined": StrictUndefined,  # a misspelt name fails, and is not taken for false
        "keep_trailing_newline": True,
    }
    jinja = _Environment(extensions=["jinja2.ext.i18n", _JoinLines], **options)
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_callables(  # type: ignore[attr-defined]
        language.gettext,
        language.ngettext,
        pgettext=translation.pgettext,
        npgettext=translation.npgettext,
        newstyle=True,
    )
    jinja.filters.update(FILTERS, result_for=result_for, with_links=with_links)
    jinja.globals.update(GLOBALS | PAGE_DEFAULTS)
    jinja.globals["_"] = jinja.globals["gettext"]  # Jinja's own looks it up again at each call
    return jinja
