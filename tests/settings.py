"""The real settings, kept away from the developer's own data and services."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("MUSTERHALL_")] + ["DATABASE_URL", "REDIS_URL"]:
    os.environ.pop(name, None)
os.environ["MUSTERHALL_DATA_DIR"] = tempfile.mkdtemp(prefix="musterhall-tests-")
if database := os.environ.get("TEST_DATABASE_URL"):  # Django makes a database of its own beside that one
    os.environ["DATABASE_URL"] = database
os.environ["MUSTERHALL_PUBLIC_URL"] = "http://testserver"
atexit.register(shutil.rmtree, os.environ["MUSTERHALL_DATA_DIR"], ignore_errors=True)

from musterhall.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Finding every static file for each test's new client would take most of the run.
WHITENOISE_AUTOREFRESH = True
