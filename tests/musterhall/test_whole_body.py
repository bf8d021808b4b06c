import asyncio

import pytest

from musterhall.server.whole_body import IN_MEMORY, WholeBody


def send_in_pieces(pieces, *, declared=None, stalls=False, kind=b"multipart/form-data"):
    """The status of a refusal, or the length and body that the application was given."""
    answers, waiting = [], list(pieces)

    async def receive():
        if not waiting:
            await asyncio.sleep(60)
        return {"type": "http.request", "body": waiting.pop(0), "more_body": bool(waiting) or stalls}

    async def send(message):
        answers.append(message.get("status"))

    async def application(scope, body, send):
        answers.append((int(dict(scope["headers"])[b"content-length"]), body.read()))

    headers = [(b"content-length", b"%d" % declared)] if declared else []
    headers.append((b"content-type", kind))
    wrapper = WholeBody(application, most_bytes=3 * IN_MEMORY, most_without_files=10, patience=0.05)
    asyncio.run(wrapper({"method": "POST", "headers": headers}, receive, send))
    return answers[0]


@pytest.mark.parametrize("pieces", [[b""], [b"ab", b"c"], [b"a" * IN_MEMORY, b"b" * IN_MEMORY, b"c"]])
def test_a_chunked_body_arrives_whole_and_with_its_length(pieces):
    assert send_in_pieces(pieces) == (sum(map(len, pieces)), b"".join(pieces))


def test_a_body_that_is_too_large_cut_short_or_stalled_never_reaches_a_thread():
    assert send_in_pieces([], declared=3 * IN_MEMORY + 1) == 413
    assert send_in_pieces([b"a" * IN_MEMORY] * 4) == 413
    assert send_in_pieces([b"a" * 11], kind=b"application/json") == 413
    assert send_in_pieces([b"ab"], declared=3) == 400
    assert send_in_pieces([b"ab"], stalls=True) == 408
