"""What a player does about their own entry: coming back, checking in, dropping and changing player."""

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from exchange.return_codes import entry_with_code, shown_code
from hall.entries.forms import OwnDetailsForm, ReturnCodeForm
from hall.notifications.cookies import subscription_here
from hall.players.cookies import forget_player, remembered_player
from hall.web.cookies import forget, offered_entry, remember, withdraw_offer
from hall.web.decorators import player_page, public_page
from hall.web.event_request import EventRequest
from hall.web.links import private_link
from hall.web.throttles import count_sign_up, try_key
from tournament.errors import Warned
from tournament.queries.games import games_of
from tournament.services.attendance import check_in, drop_entry
from tournament.services.change import lock_event
from tournament.services.questions import change_answers
from tournament.services.registering import change_own_address


@public_page
def come_back(request: EventRequest) -> HttpResponse:
    form, entries = ReturnCodeForm(request.data), []

    def look_up() -> None:
        entry = try_key(request.http, lambda: entry_with_code(request.event, form.cleaned_data["code"]))
        assert entry  # a wrong code is refused
        entries.append(entry)

    if form.attempt(look_up):
        subscription_here(request).exclude(entry=entries[0]).delete()
        return remember(
            request.redirect("now", message=_("Welcome back, {player}.").format(player=entries[0])),
            entries[0],
        )
    return request.render("entries/come_back.html", form=form)


@player_page()
def change_player(request: EventRequest) -> HttpResponse:
    other = offered_entry(request.http, request.event)
    if not request.is_post:
        if other is None:
            return request.redirect("now")
        return request.render("entries/change.html", other=other, return_code=shown_code(request.person))
    if request.action == "stay":
        return withdraw_offer(request.redirect("now"), request.event)
    if other is None:
        sentence = _("This phone is still {name}'s. To change player, open the link again.")
        return request.render("refused.html", status=409, sentence=sentence.format(name=request.person))
    if request.action != str(other.pk):  # a third link has been opened since
        return request.redirect("change_player")
    subscription_here(request).exclude(entry=other).delete()
    return withdraw_offer(remember(request.redirect("now"), other), request.event)


@player_page(only_post=True)
def self_check_in(request: EventRequest) -> HttpResponse:
    check_in(request.entry, by=request.by)
    return request.redirect("now")


@player_page()
def details(request: EventRequest) -> HttpResponse:
    if not request.is_post:
        return request.render("entries/details.html", form=OwnDetailsForm(request.person, None))
    count_sign_up(request.http, request.by)  # a new address is mailed, as at sign-up
    news = [_("Saved.")]

    @transaction.atomic
    def save() -> None:
        change_answers(request.person, form.answers(), by=request.by)
        if change_own_address(request.person, form.cleaned_data["email"], by=request.by):
            news.append(_("Your link will be sent to that address."))

    with transaction.atomic():  # so that the check for a stale page holds until the form is saved
        lock_event(request.event)
        request.person.refresh_from_db()
        form = OwnDetailsForm(request.person, request.data)
        is_saved = form.attempt(save)
    if is_saved:
        return request.redirect("now", message=" ".join(news))
    return request.render("entries/details.html", form=form)


@player_page()
def link(request: EventRequest) -> HttpResponse:
    return request.render(
        "entries/link.html", link=private_link(request.person), return_code=shown_code(request.person)
    )


@player_page(only_post=True)
def drop(request: EventRequest) -> HttpResponse:
    if not request.is_confirmed:
        warning = _(
            "{name}, you will not be paired again. Your results stay, and only the desk can bring you back."
        )
        warnings = [warning.format(name=request.entry)]
        if any(not game.is_confirmed for game in games_of(request.event, request.entry)):
            warnings.append(
                _("The game that you are playing still needs a result, and your opponent is told.")
            )
        raise Warned(warnings, doing=_("Drop from the event"))
    drop_entry(request.entry, by=request.by)
    return request.redirect("now")


@player_page(only_post=True)
def forget_me(request: EventRequest) -> HttpResponse:
    if not request.is_confirmed:
        warning = _("This phone will forget {name}. To come back you need your link, or the desk.")
        raise Warned([warning.format(name=request.person)], doing=_("Forget me on this phone"))
    subscription_here(request).delete()
    response, owner_id = forget(request.redirect("event"), request.event), request.event.owner_id
    player = remembered_player(request.http, owner_id)
    return forget_player(response, owner_id) if player and player.pk == request.person.player_id else response
