"""Says in the browser why Musterhall did not start, since a double-clicked program may have no window.

The page is served from memory, because the fault may be a full disk.
"""

import threading
import webbrowser
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATIENCE_SECONDS = 60  # for the browser to start
_PAGE = """<!doctype html>
<html lang="en-GB">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>Musterhall is not running</title>
<main style="font: 1.2rem/1.5 system-ui, sans-serif; max-width: 38rem; margin: 15vh auto; padding: 0 1rem">
<h1 style="line-height: 1.2">Musterhall is not running</h1>
<p style="overflow-wrap: anywhere">{sentence}</p>
<p>When that is put right, start Musterhall again. You can close this page.</p>
</main>
</html>
"""


def show_in_browser(sentence: str) -> None:
    """Returns once the browser has the page, or has failed to come for it."""
    page = _PAGE.format(sentence=escape(sentence)).encode(errors="replace")
    fetched = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)
            fetched.set()

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if webbrowser.open(f"http://127.0.0.1:{server.server_port}/"):
            fetched.wait(PATIENCE_SECONDS)
        server.shutdown()
