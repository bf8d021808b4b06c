"""View decorators. They find the event and who is asking, check access, and turn a refusal into a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hall.web import player_guard
from hall.web.cookies import event_and_entry
from hall.web.event_request import EventRequest
from hall.web.statuses import status_of
from hall.web.submissions import deduplicate_post
from rulepacks.errors import Refusal
from rulepacks.roster_word import worded_for
from rulepacks.table_word import numbered_for
from tournament.access import Actor, Duty, actor_in, require
from tournament.errors import Forbidden, NotFound, Warned
from tournament.models import Entry, Event, User
from tournament.services.accounts import lock_account
from tournament.services.change import lock_event

View = Callable[..., HttpResponse]
ViewDecorator = Callable[[View], View]
ActorResolver = Callable[[HttpRequest, Event, Entry | None], Actor]
_NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "force", "why", "seen", player_guard.FIELD)


class WarnedOnPage(Warned):
    """A warning with a page of its own. The page is given it as ``preview``, and sends the form again."""

    template: ClassVar[str]


def signed_in_user(request: HttpRequest) -> User | None:
    if settings.SESSION_COOKIE_NAME not in request.COOKIES:  # as on every player's phone
        return None
    return request.user if isinstance(request.user, User) else None


def public_page(view: View) -> View:
    def resolve_actor(request: HttpRequest, event: Event, entry: Entry | None) -> Actor:
        return actor_in(event, user=signed_in_user(request), entry=entry)

    return _decorate(view, resolve_actor, ("GET", "HEAD", "POST"))


def player_page(*, only_post: bool = False) -> ViewDecorator:
    """For a player's own page. They act as a player, even in a browser that is signed in as staff."""

    def decorator(view: View) -> View:
        @wraps(view)
        def guarded(request: EventRequest, **kwargs: Any) -> HttpResponse:
            return (
                view(request, **kwargs)
                if request.by.entry
                else request.render("entries/unknown.html", status=403)
            )

        return _decorate(guarded, lambda request, event, entry: Actor(entry=entry), _methods(only_post))

    return decorator


def staff_page(
    duty: Duty, *, only_post: bool = False, is_slow: bool = False, read_only_action: str | None = None
) -> ViewDecorator:
    """For staff with this duty. A POST runs in one transaction that locks the event, and counts once.

    An upload, or a view that ``is_slow``, would keep the whole hall waiting. It runs without that
    protection, so its service must make its own checks and be safe to repeat.
    ``read_only_action`` names a button that writes nothing, and so needs none.
    """

    def decorator(view: View) -> View:
        @wraps(view)
        def guarded(request: EventRequest, **kwargs: Any) -> HttpResponse:
            if request.by.user is None:
                wanted = request.url("control_room") if request.is_post else request.http.get_full_path()
                return redirect_to_login(wanted)
            require(request.by, duty)
            if is_slow or request.http.FILES or request.action == read_only_action:
                return view(request, **kwargs)
            return deduplicate_post(
                request.http, lambda: view(request, **kwargs), lock=lambda: lock_event(request.event)
            )

        return _decorate(
            guarded,
            lambda http, event, entry: actor_in(event, user=signed_in_user(http)),
            _methods(only_post),
        )

    return decorator


def account_page(view: View) -> View:
    """For a page that needs an account, and belongs to no one event."""

    @never_cache
    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if (user := signed_in_user(request)) is None:
            return redirect_to_login(request.get_full_path())
        return deduplicate_post(
            request, lambda: view(request, user, **kwargs), lock=lambda: lock_account(user)
        )

    return page


def _methods(only_post: bool) -> tuple[str, ...]:
    return ("POST",) if only_post else ("GET", "HEAD", "POST")


def _decorate(view: View, resolve_actor: ActorResolver, methods: tuple[str, ...]) -> View:
    @wraps(view)
    def page(http: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        event, entry = event_and_entry(http, slug)
        if event is None:
            raise Http404
        request = EventRequest(http, event, resolve_actor(http, event, entry))
        player_guard.remember_player(request)
        with (
            timezone.override(event.time_zone),
            worded_for(event.pack.roster.noun),
            numbered_for(is_league=event.pack.league.is_on),
        ):
            try:
                if http.method not in methods:
                    response = _wrong_method(request, methods)
                elif player_guard.has_changed(request):
                    response = player_guard.refuse_form(request)
                else:
                    response = view(request, **kwargs)
            except NotFound as error:
                raise Http404 from error
            except Refusal as refusal:
                response = _refused(request, refusal)
        response.setdefault("Cache-Control", "no-store")
        return response

    return page


def _wrong_method(request: EventRequest, methods: tuple[str, ...]) -> HttpResponse:
    response = request.render(
        "refused.html", status=405, sentence=_("This address belongs to a button, not a page.")
    )
    response["Allow"] = ", ".join(methods)
    return response


def _refused(request: EventRequest, refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, Warned):
        template = refusal.template if isinstance(refusal, WarnedOnPage) else "warned.html"
        posted = request.http.POST.lists()
        sent = [(name, value) for name, values in posted for value in values if name not in _NOT_SENT_AGAIN]
        shown: dict[str, Any] = {
            "preview": refusal,
            "warnings": refusal.warnings,
            "doing": refusal.doing,
            "sent": sent,
            "back": request.previous_url,
        }
        return request.render(template, status=409, **shown)
    if request.is_post and not isinstance(refusal, Forbidden):
        messages.error(request.http, str(refusal))
        return request.redirect_back()
    return request.render("refused.html", status=status_of(refusal), sentence=str(refusal))
