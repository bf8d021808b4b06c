"""The event's staff, and inviting more."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from hall.accounts.forms import AddressForm
from hall.live.pages import live_page
from hall.live.versions import Watching
from hall.web.decorators import staff_page
from hall.web.event_request import EventRequest
from hall.web.links import invitation_link
from tournament.access import Duty
from tournament.errors import Invalid
from tournament.models import Role
from tournament.queries.lookups import get_or_not_found
from tournament.services.mail import mail_invitation
from tournament.services.staff import invite, remove_staff, withdraw_invitation


@staff_page(Duty.RUN)
def staffing(request: EventRequest) -> HttpResponse:
    event = request.event
    if request.is_post:
        _change(request)
        return request.redirect("staffing")

    def context() -> dict[str, object]:
        waiting = event.invitations.filter(expires_at__gt=timezone.now()).order_by("-pk")
        return {
            "staff": list(event.staff.select_related("user").order_by("pk")),
            "invitations": [(invitation, invitation_link(invitation)) for invitation in waiting],
        }

    return live_page(request, Watching.EVENT, "accounts/staffing.html", context)


def _change(request: EventRequest) -> None:
    if request.action in Role.values:
        invite(request.event, request.action, by=request.by)
    elif request.action == "send":
        form = AddressForm(request.data)
        invitation = get_or_not_found(request.event.invitations, pk=request.numbers("id")[0])
        if not form.is_valid():
            raise Invalid(_("That is not an e-mail address."))
        mail_invitation(invitation, form.cleaned_data["email"], by=request.by)
        messages.success(
            request.http, _("The link is queued. Sent mail, under Players, shows when it has gone.")
        )
    elif request.action == "withdraw":
        withdraw_invitation(request.event, request.numbers("id")[0], by=request.by)
    elif request.action == "remove":
        remove_staff(get_or_not_found(request.event.staff, pk=request.numbers("id")[0]), by=request.by)
    else:
        raise Invalid(_("Staff can be invited as an organiser, a judge or a scorekeeper."))
