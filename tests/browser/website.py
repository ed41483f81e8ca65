"""A local site that serves the test pages and records every upload."""

import email.policy
import subprocess
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.waiting import until

HERE = Path(__file__).parent
ESBUILD = HERE / "node_modules/.bin/esbuild"
STRICT = "default-src 'self' data:; require-trusted-types-for 'script'"


@dataclass(frozen=True)
class Received:
    name: str
    media_type: str
    data: bytes = field(repr=False)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        file = self.server.files.get(address.path.lstrip("/") or "index.html")
        if file is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", guess_type(file)[0])
        if address.path == "/strict.html":
            self.send_header("Content-Security-Policy", STRICT)
        self.end_headers()
        self.wfile.write(file.read_bytes())

    def do_POST(self):
        # Counted before the body is read, so that an upload that has only begun shows too.
        self.server.requests += 1
        body = self.rfile.read(int(self.headers["Content-Length"]))
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        parts = email.message_from_bytes(head + body, policy=email.policy.HTTP).iter_parts()
        self.server.received += [
            Received(part.get_filename(), part.get_content_type(), part.get_payload(decode=True))
            for part in parts
            if part.get_filename()
        ]
        # With no content, a submitted form stays on its page.
        submitted = self.headers["Sec-Fetch-Mode"] == "navigate"
        self.send_response(204 if submitted else 200)
        self.end_headers()
        self.wfile.write(b"" if submitted else b'{"url": "/"}')

    def log_message(self, *_):
        pass


class Website(ThreadingHTTPServer):
    def __init__(self, build):
        super().__init__(("127.0.0.1", 0), _Handler)
        source = HERE / "site/libraries.js"
        subprocess.run(
            [ESBUILD, source, "--bundle", f"--outdir={build}", "--log-level=error"], check=True
        )
        self.files = {path.name: path for path in [*(HERE / "site").iterdir(), *build.iterdir()]}
        self.files["strict.html"] = self.files["index.html"]
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.forget()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def forget(self):
        self.requests = 0
        self.received = []

    def wait_for(self, count):
        until(lambda: len(self.received) >= count, f"{count} uploaded files")
        assert len(self.received) == count
        return self.received

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
