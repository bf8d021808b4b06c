"""Settings, URLs, the command line, the server and the Celery app."""
