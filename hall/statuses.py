from rulepacks.errors import Refusal
from tournament.errors import Conflict, Forbidden


def status_of(refusal: Refusal) -> int:
    """The HTTP status of a refusal, for pages and the API alike."""
    return 403 if isinstance(refusal, Forbidden) else 409 if isinstance(refusal, Conflict) else 400
