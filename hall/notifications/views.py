"""The page on which a player chooses how this phone tells them their news."""

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from hall.notifications.cookies import remember_subscription, subscription_here
from hall.notifications.messages import marks_of
from hall.notifications.notices import notices_for
from hall.web.decorators import player_page
from hall.web.event_request import EventRequest
from tournament.services.push import subscribe

TEMPLATE = "notifications/notifications.html"


@player_page()
def notifications(request: EventRequest) -> HttpResponse:
    if not settings.SENDS_PUSH:
        return request.render(TEMPLATE, form=None)
    # These need libraries that a laptop may not have.
    from hall.notifications.forms import SubscriptionForm
    from hall.notifications.keys import public_key

    person, here = request.person, subscription_here(request)
    if request.action == "off":
        here.delete()
        return request.redirect("my_notifications", message=_("Notifications are off on this phone."))
    own = here.filter(entry=person).first()
    form = SubscriptionForm(request.data, own)
    if not form.is_valid():
        return request.render(TEMPLATE, form=form, subscription=own, server_key=public_key())
    known = marks_of(notices_for(request.event, [person])[person.pk])
    subscription = subscribe(person, form.address, form.cleaned_data["topics"], known=known)
    here.exclude(pk=subscription.pk).delete()
    message = _("Saved.") if subscription == own else _("A first notification should arrive in a moment.")
    return remember_subscription(request, request.redirect("my_notifications", message=message), subscription)
