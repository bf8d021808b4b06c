"""Tags and filters that every template has."""

import hashlib
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import segno
from django import forms, template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.context import RequestContext
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from heroicons.templatetags.heroicons import heroicon_mini

from hall.wording.results import result_for
from rulepacks import words
from tournament.models import Round

register = template.Library()
register.filter("count", words.count)
register.filter("figure", words.figure)
register.filter("ordinal", words.ordinal)
register.filter("result_for", result_for)


@register.simple_tag
@cache
def asset(path: str) -> str:
    """A static file's URL, which changes when the file does, so that a phone fetches it once."""
    found = finders.find(path)
    assert isinstance(found, str), f"there is no static file {path}"
    return f"{static(path)}?v={hashlib.sha256(Path(found).read_bytes()).hexdigest()[:8]}"


@register.simple_tag
@cache
def icon(name: str) -> str:
    return heroicon_mini(name, size=None, **{"class": "mh-icon"})


@register.simple_tag
def status(tone: str, icon_name: str, text: str) -> SafeString:
    """An icon, a word and a colour."""
    return format_html('<span class="mh-status is-{}">{}{}</span>', tone, icon(icon_name), text)


@register.simple_tag
def qr(link: str, label: str) -> SafeString:
    svg = segno.make_qr(link).svg_inline(omitsize=True, border=3, svgclass="mh-qr", light="#fff")
    return format_html('<span role="img" aria-label="{}">{}</span>', label, mark_safe(svg))


@register.simple_tag(takes_context=True)
def current(context: RequestContext, *pages: str) -> str:
    match = context.request.resolver_match
    return mark_safe('aria-current="page"') if match and match.url_name in pages else ""


@register.filter
def clock_face(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}:00" if minutes > 99 else f"{minutes}:00"


@register.filter
def millis(moment: datetime | None) -> str:
    return str(round(moment.timestamp() * 1000)) if moment else ""


@register.simple_tag
def server_time() -> str:
    return millis(timezone.now())


@register.simple_tag
def sends_mail() -> bool:
    return settings.SENDS_MAIL


@register.simple_tag
def accounts_are_open() -> bool:
    return settings.OPEN_ACCOUNTS


@register.inclusion_tag("parts/field.html")
def field(bound: forms.BoundField) -> dict[str, Any]:
    widget = bound.field.widget
    is_check = isinstance(widget, forms.CheckboxInput)
    style = (
        "form-check-input"
        if is_check
        else "form-select"
        if isinstance(widget, forms.Select)
        else "form-control"
    )
    attrs: dict[str, str | bool] = {"class": f"{style} is-invalid" if bound.errors else style}
    if suggestions := getattr(widget, "suggestions", None):
        attrs["list"] = f"{bound.auto_id}_list"
    return {
        "field": bound,
        "widget": bound.as_widget(attrs=attrs),
        "is_check": is_check,
        "suggestions": suggestions,
    }


@register.inclusion_tag("parts/clock.html")
def clock(round_: Round, minutes: int) -> dict[str, Any]:
    """The browser counts down; see clock.js."""
    return {"round": round_, "minutes": minutes, "seconds": minutes * 60}
