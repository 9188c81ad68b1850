"""GitHub's repository search on loopback, with the replies that its documentation describes."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

from iris_core.providers.discovery import API_VARIABLE


def repository(number):
    return {
        "id": number,
        "full_name": f"example/dsh-plugin-{number}",
        "html_url": f"https://github.com/example/dsh-plugin-{number}",
        "description": f"<b>Plugin</b> number {number}" if number else None,
        "topics": ["dsh-plugin"],
        "stargazers_count": 10 * number,
        "pushed_at": "2026-05-01T10:00:00Z",
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = {name: value for name, (value,) in parse_qs(urlsplit(self.path).query).items()}
        self.server.asked.append((urlsplit(self.path).path, query, self.headers))
        items = [repository(number) for number in range(int(query["per_page"]))]
        found = {"total_count": 40, "incomplete_results": False, "items": items}
        status, headers, body = self.server.reply or (200, {}, found)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def github(monkeypatch):
    """Set the server's `reply` to (status, headers, body) for anything but a list of repositories."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.reply = [], None
        monkeypatch.setenv(API_VARIABLE, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
