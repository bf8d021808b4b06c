"""Reading the files named on a command line."""

from pathlib import Path

from rulepacks.errors import Refusal


def read_file(path: Path, *, limit: int) -> bytes:
    """The file's bytes, or ``limit`` + 1 of them: enough for its reader to refuse it as too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"The file cannot be opened: {error.strerror or error}.") from error
