"""One set of settings for a laptop and for a server. The environment says which; see docs/hosting.md."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from exchange.durable import SQLITE_PRAGMAS
from musterhall import api_settings
from musterhall.data_folder import data_folder, secret_key
from rulepacks.errors import Refusal

env = environ.Env()
HERE = Path(__file__).resolve().parent
ASSETS = HERE / "_assets" if (HERE / "_assets").is_dir() else HERE.parent
DATA_DIR = data_folder()

DEBUG = False
SECRET_KEY = env.str("MUSTERHALL_SECRET_KEY", "") or secret_key(DATA_DIR)

PUBLIC_URL: str = env.str("MUSTERHALL_PUBLIC_URL", "").rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise Refusal(f"MUSTERHALL_PUBLIC_URL is '{PUBLIC_URL}', but must look like https://events.example.org.")
# Where this process listens; ``serve`` sets both. Links use them when there is no public URL.
BOUND_HOST: str = env.str("MUSTERHALL_BOUND_HOST", "0.0.0.0")
BOUND_PORT: int = env.int("MUSTERHALL_BOUND_PORT", 8000)
ALLOWED_HOSTS = ["*"]  # a list cannot say "any IP address", so hall.web.middleware.known_hosts checks instead
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

IS_HTTPS = _public.scheme == "https"
SENDS_PUSH = IS_HTTPS and sys.platform == "linux"  # its libraries are installed nowhere else
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = IS_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if IS_HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = IS_HTTPS
# Joining the browsers' preload list binds a whole domain for years, which is for its owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
PROXIES: int = env.int("MUSTERHALL_PROXIES", int(IS_HTTPS))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if IS_HTTPS else None
SECURE_SSL_HOST = _public.netloc or None
SECURE_REDIRECT_EXEMPT = [r"^(healthz|ping)$"]
SECURE_REFERRER_POLICY = "same-origin"  # "no-referrer" would break the CSRF check
# Browsers ignore this header on plain HTTP, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if IS_HTTPS else None
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",  # Bootstrap's ticks and arrows are data URLs
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "musterhall.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # A writer that takes its lock at once waits its turn; on Django's defaults it fails under load.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Each thread has its own page cache, 2 MB unless told, which any other thread's write empties.
        "init_command": f"{SQLITE_PRAGMAS}; PRAGMA journal_mode=WAL; PRAGMA cache_size=-500",
    }
else:
    DATABASES["default"]["ENGINE"] = "musterhall.postgres"
    # PostgreSQL takes longer to plan the hall's queries than to run them, so it keeps those that recur.
    DATABASES["default"]["OPTIONS"] = {
        "server_side_binding": True,
        "prepare_threshold": 2,
        "connect_timeout": 5,
        # Its default is for spinning disks, and has it read a whole table of games to find two.
        "options": f"-c random_page_cost=1.1 {env.str('PGOPTIONS', '')}",
        **DATABASES["default"].get("OPTIONS", {}),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# In memory, even when hosted, so that pages never wait for Redis.
CACHES = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": most},
    }
    for name, most in (("default", 100), ("throttles", 100_000))
}

CELERY_BROKER_URL: str = env.str("REDIS_URL", "")
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Without these, sending a task to a frozen Redis hangs the organiser's request.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_TIMEOUT = 1
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 2}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    globals().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("MUSTERHALL_FROM_EMAIL", "") or f"musterhall@{_public.hostname or 'localhost'}"
OPEN_ACCOUNTS: bool = env.bool("MUSTERHALL_OPEN_ACCOUNTS", False)
IS_DEMO: bool = env.bool("MUSTERHALL_DEMO", False)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "bootstrap",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "tournament",
    "rosters",
    "tableside",
    "pairing",
    "exchange",
    "hall",
]
MIDDLEWARE = [
    "hall.web.middleware.known_hosts",
    "hall.web.middleware.server_time",
    "django.middleware.security.SecurityMiddleware",
    "musterhall.compression.GZipExceptStreams",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "hall.web.middleware.content_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "hall.web.middleware.Throttled",
]
ROOT_URLCONF = "musterhall.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "hall.jinja.environment",
            "context_processors": [
                "hall.jinja.account",
                "django.contrib.messages.context_processors.messages",
                "hall.jinja.one_token",
            ],
        },
    },
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},  # for the API reference
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # there is no build step
WHITENOISE_MAX_AGE = 365 * 24 * 3600  # the ``asset`` filter puts a digest of each file in its URL

AUTH_USER_MODEL = "tournament.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "hall.web.errors.form_expired"

MAX_REQUEST_BYTES = 64 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**19  # a body, apart from its files
DATA_UPLOAD_MAX_NUMBER_FILES = 100
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

REST_FRAMEWORK = api_settings.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api_settings.SPECTACULAR_SETTINGS

LANGUAGE_CODE = env.str("MUSTERHALL_LANGUAGE", "en-gb")
LOCALE_PATHS = [DATA_DIR / "locale"]
# Looking for translations that are not there slows every page.
USE_I18N = LANGUAGE_CODE != "en-gb" or LOCALE_PATHS[0].exists()
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"class": "musterhall.logs.WithoutKeys"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django logs each 4xx as a warning, which is not worth showing.
    "loggers": {"django": {"level": "ERROR"}},
}
