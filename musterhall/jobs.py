"""Every kind of stored job. A worker, the sweeper and a laptop's supervisor all find them here."""

from hall.data.archives import IMPORTS
from hall.mail.delivery import MAIL
from hall.notifications.delivery import PUSH
from pairing.services.jobs import DRAWS
from rosters.services.catalogue_jobs import READINGS
from rosters.services.reports import CHECKS

KINDS = (DRAWS, READINGS, CHECKS, IMPORTS, MAIL, PUSH)
