"""What a request passes through on its way to Django."""

from django.conf import settings

from musterhall.server.asgi import Server
from musterhall.server.streams import Streams
from musterhall.server.threads import DjangoThreads
from musterhall.server.turns import Turns
from musterhall.server.watcher import Watcher
from musterhall.server.whole_body import WholeBody

THREADS = 6
MOST_REFRESHES = 2  # of players' pages, and again of the others, so that there are threads for results
HEAD_START_SECONDS = 0.05  # longer than a result takes
PAGE_PATIENCE_SECONDS = 8  # live.js and stream.js give up after 10, and the answer must still reach them
UPLOAD_PATIENCE_SECONDS = 30
MOST_STREAMS = 6000  # half of a process's connections, so that there is always room for a result


def wrapped_django() -> Server:
    turns = Turns(
        head_start=HEAD_START_SECONDS, most_refreshes=MOST_REFRESHES, patience=PAGE_PATIENCE_SECONDS
    )
    whole = WholeBody(
        DjangoThreads(THREADS, turns),
        most_bytes=settings.MAX_REQUEST_BYTES,
        most_without_files=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        patience=UPLOAD_PATIENCE_SECONDS,
    )
    return Streams(whole, Watcher(), most=MOST_STREAMS)
