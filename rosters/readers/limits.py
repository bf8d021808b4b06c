"""How much a roster may hold. Each limit is far above any real list."""

from rosters.readers.errors import Unreadable

MEGABYTE = 1024 * 1024

MAX_BYTES = 10 * MEGABYTE  # room for a photo from a phone
MAX_UNPACKED_BYTES = 10 * MEGABYTE
MAX_ZIP_MEMBERS = 2000
MAX_DEPTH = 100
MAX_ELEMENTS = 200_000
MAX_TEXT_CHARACTERS = 500_000
MAX_LINES = 20_000
MAX_COLUMNS = 40
MAX_LINE_CHARACTERS = 2000
MAX_PDF_PAGES = 60
MAX_PDF_DRAWING_BYTES = 2 * MEGABYTE
MAX_ENTRIES = 1000
MAX_WARGEAR = 100  # items kept for each model
MAX_NAME_CHARACTERS = 200
MAX_POINTS = 1_000_000


def limit_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Unreadable(f"The list has more than {MAX_ENTRIES:,} entries.")
