"""The Celery app, which delivers stored jobs to a hosted installation's workers."""

import sys

from celery import Celery

_searched = list(sys.path)
app = Celery("musterhall", include=["musterhall.jobs"])
sys.path[:] = _searched  # Celery puts the working folder first, where any stray file would pass for a module
app.config_from_object("django.conf:settings", namespace="CELERY")
# Tasks are sent from the web server's threads, which would otherwise get an unconfigured app.
app.set_default()
