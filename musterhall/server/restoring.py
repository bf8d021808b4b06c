"""Restoring the backup that the laptop's page handed over, while nothing is being served."""

import logging
from pathlib import Path

from django.db import connection
from django.utils.translation import gettext as _

from exchange.backups.restoring import restore_backup
from hall.laptop import handover
from hall.laptop.handover import Outcome
from musterhall.startup import migrate
from rulepacks.errors import Refusal

logger = logging.getLogger(__name__)


def restore_handed_over(*, is_alone: bool) -> None:
    """Restores it, and leaves word of how that went. ``is_alone`` says that no job is using the database."""
    handover.report(Outcome("begun"))
    try:
        if not is_alone:
            raise Refusal(_("A draw, an import or a mail was still being worked on. Try again in a minute."))
        _restore(handover.backup_to_restore())
    except Refusal as refusal:
        handover.report(Outcome("failed", str(refusal)))
    except Exception:  # the hall needs its server back, whatever went wrong
        logger.exception("The restore failed.")
        handover.report(Outcome("cut_off"))
    else:
        handover.report(Outcome("done"))
    finally:
        connection.close()
        handover.backup_to_restore().unlink(missing_ok=True)


def _restore(source: Path) -> None:
    kept = restore_backup(source)
    try:
        migrate()
    except Exception as error:
        logger.exception("The backup could not be upgraded, so what it replaced is put back.")
        assert kept  # as on every laptop
        try:
            restore_backup(kept)
        except Refusal as refusal:  # which would tell the organiser that their data is as it was
            raise RuntimeError(f"{kept} could not be put back.") from refusal
        raise Refusal(_("The backup could not be upgraded to this version of Musterhall.")) from error
