"""Keeps private links out of the log."""

import logging
import re

_PRIVATE = re.compile(
    r"/(p|join|invitation|laptop/open|password|address|me(?=/[\w-]{22}/)|demo(?=/\d))/[^\s'\"]+"
)


class WithoutKeys(logging.Formatter):
    """Hides private links. It is a formatter and not a filter, so that it covers tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE.sub(r"/\1/[hidden]", super().format(record))
