"""Saving a backup, and choosing one for the supervisor to restore."""

import secrets
from pathlib import Path
from shutil import copyfile, copyfileobj
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from exchange.backups.contents import backup_contents, live_contents
from exchange.backups.writing import write_backup
from hall.laptop import handover
from hall.laptop.forms import RestoreForm
from hall.laptop.guard import laptop_page
from hall.laptop.presenters import changed_events, stored_backups
from rulepacks.errors import Refusal
from tournament.keys import digest

_FORM_BYTES = 4096  # what an upload's request holds besides the file


@laptop_page
def backups(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        try:
            return _download()
        except (Refusal, OSError) as error:
            return _back(request, error)
    context = {
        "stored": stored_backups(),
        "outcome": handover.last_outcome(),
        "most_bytes": settings.MAX_REQUEST_BYTES - _FORM_BYTES,
        "most_megabytes": settings.MAX_REQUEST_BYTES // 2**20,
        "folder": settings.DATA_DIR,
    }
    return render(request, "laptop/backups.html", context)


@laptop_page
def restore(request: HttpRequest) -> HttpResponse:
    """Shows what a backup would replace and, once that is confirmed, hands it over."""
    if request.method != "POST":
        return redirect("laptop_backups")
    form = RestoreForm(request.POST)
    # Rendered first, since this process is ended a moment after the backup is handed over.
    restoring = render(request, "laptop/restoring.html", {"run": handover.this_run()})
    try:
        if handover.backup_to_restore().exists():
            return restoring
        if not form.is_valid():
            return _preview(request, _copy_chosen(request))
        key = form.cleaned_data["key"]
        if not handover.chosen_backup(key).exists():
            raise Refusal(_("That page is out of date, so it restored nothing. Choose the backup again."))
        if form.cleaned_data["seen"] != digest(repr(live_contents())):
            messages.warning(
                request, _("Something has changed meanwhile. Read this again before you restore.")
            )
            return _preview(request, key)
        handover.ask_to_restore(key)
    except (Refusal, OSError) as error:
        if not handover.backup_to_restore().exists():  # or the same form, sent twice, got there first
            return _back(request, error)
    return restoring


def _download() -> FileResponse:
    written = Path(settings.DATA_DIR, f".musterhall-{secrets.token_hex(8)}")
    try:
        write_backup(written)
        # The response closes it, which deletes it. Windows could not delete the named file while it is open.
        copy = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
        with written.open("rb") as source:
            copyfileobj(source, copy)
    finally:
        written.unlink(missing_ok=True)
    copy.seek(0)
    name = f"musterhall-backup-{timezone.now():%Y-%m-%d}.zip"
    return FileResponse(copy, as_attachment=True, filename=name, content_type="application/zip")


def _copy_chosen(request: HttpRequest) -> str:
    """Copies the backup, so that what is restored is what the preview showed. Returns the copy's key."""
    handover.forget_chosen()
    key = secrets.token_hex(8)
    stored = {backup.path.name: backup.path for backup in stored_backups()}
    if upload := request.FILES.get("file"):
        with handover.chosen_backup(key).open("wb") as copy:
            copy.writelines(upload.chunks())
    elif source := stored.get(request.POST.get("stored", "")):
        copyfile(source, handover.chosen_backup(key))
    else:
        raise Refusal(_("Choose a backup file, or one of those that are kept here now."))
    return key


def _preview(request: HttpRequest, key: str) -> HttpResponse:
    try:
        after = backup_contents(handover.chosen_backup(key))
    except Refusal:
        handover.forget_chosen()
        raise
    now = live_contents()
    changes = changed_events(now, after)
    context = {
        "form": RestoreForm(initial={"key": key, "seen": digest(repr(now))}),
        "made_at": after.made_at,
        "changes": changes,
        "unchanged": len(now.events) - sum(change.now is not None for change in changes),
        "lost_accounts": sorted(set(now.accounts) - set(after.accounts)),
    }
    return render(request, "laptop/restore.html", context)


def _back(request: HttpRequest, error: Refusal | OSError) -> HttpResponse:
    if isinstance(error, OSError):
        error = Refusal(
            _("The copy could not be made: {why}. Nothing was changed.").format(why=error.strerror)
        )
    messages.error(request, str(error))
    return redirect("laptop_backups")
