"""Bringing Django up, for the commands that need it."""

import os
from importlib import import_module

import django
from django.core.management import call_command
from django.db import DatabaseError

from rulepacks.errors import Refusal


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "musterhall.settings"
    import_module("musterhall.celery")
    django.setup()


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except DatabaseError as error:
        raise Refusal(f"The database cannot be used: {str(error).strip().splitlines()[0]}") from error
