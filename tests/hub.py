"""A stand-in for the model hub, on loopback."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.path, self.headers))
        if hub.body is None:
            self.send_error(403)
            return
        first, _, last = self.headers.get("Range", "bytes=0-")[6:].partition("-")
        start, stop = int(first), int(last) + 1 if last else len(hub.body)
        self.send_response(206 if "Range" in self.headers else 200)
        self.send_header("Content-Length", str(stop - start))
        self.send_header("Content-Range", f"bytes {start}-{stop - 1}/{len(hub.body)}")
        self.end_headers()
        body, cut = hub.body, min(hub.cut_at or stop, stop)
        if cut < stop:
            hub.body = hub.cut_at = None
        self.wfile.write(body[start:cut])

    def log_message(self, *arguments):
        pass


@contextmanager
def serve():
    """Set `body` to serve it at any path. With `cut_at`, the hub breaks off and stays down."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.body, hub.cut_at, hub.requests = None, None, []
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()


def copy_models(backbones, folder):
    """A models folder with the same files, which a test may delete or replace."""
    for backbone in backbones.values():
        (folder / backbone.name).mkdir(parents=True)
        for file in (backbone.weights, backbone.prepared, backbone.probe):
            (folder / backbone.name / file.name).symlink_to(file)
    return folder
