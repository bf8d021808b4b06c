"""Importing an archive as a new event."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from exchange.models import ImportJob
from exchange.playing_staff import not_yet_linked
from hall.data.archive_forms import ArchiveForm
from hall.data.archives import open_or_queue
from hall.web.decorators import account_page
from rulepacks.words import listed
from tournament.errors import Forbidden
from tournament.models import Event, User

REFRESH_SECONDS = 1


@account_page
def import_archive(request: HttpRequest, user: User) -> HttpResponse:
    """The form, or the progress of this account's import. ``?following`` opens the event at the end."""
    made: list[Event | ImportJob] = []
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    try:
        form.attempt(lambda: made.append(open_or_queue(**form.cleaned_data, user=user)))
    except Forbidden as refusal:
        form.refuse(refusal)
    following = reverse("import_archive") + "?following"
    if made:
        return _open(request, made[0]) if isinstance(made[0], Event) else redirect(following)
    job = None if form.is_bound else user.import_jobs.first()
    if job and job.is_active:
        response = render(request, "data/importing.html", {"job": job})
        response["Refresh"] = f"{REFRESH_SECONDS}; url={following}"
        return response
    is_awaited = job and not job.has_failed and "following" in request.GET
    if job and is_awaited and (event := user.own_events.filter(slug=job.slug).first()):
        return _open(request, event)
    context = {"form": form, "job": job, "most": settings.MAX_REQUEST_BYTES // 2**20}
    return render(request, "data/import_archive.html", context, status=400 if form.errors else 200)


def _open(request: HttpRequest, event: Event) -> HttpResponse:
    news = _("Imported as a new event, which is not listed yet. Players get back in with their return codes.")
    messages.success(request, news)
    if playing := [earlier.name for earlier in not_yet_linked(event)]:
        sentence = _(
            "Staff who also play: {names}. Each is kept from their own games on joining with the same "
            "name or e-mail address. For anyone else, you included, "
            "set “Also on the staff as” under Players."
        )
        messages.warning(request, sentence.format(names=listed(playing)))
    return redirect("control_room", event.slug)
