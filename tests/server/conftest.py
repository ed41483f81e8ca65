import pytest

from privacy_guard.browser import protocol
from privacy_guard.browser.server import BrowserServer
from privacy_guard.store.pairings import Pairings
from tests.server.peers import Client, Desk


@pytest.fixture
def desk():
    return Desk()


@pytest.fixture
def start_server(tmp_path, desk):
    """Starts a server on a free port. A second call finds the first one's port and pairings."""
    servers = []

    def start(**limits):
        limits = protocol.Limits(**{"heartbeat_seconds": 3600} | limits)
        server = BrowserServer(desk, Pairings(tmp_path / "browsers.json"), limits=limits)
        server.start() if servers else server.move_to_free_port()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def dial():
    clients = []

    def open_client(code, **options):
        clients.append(Client(code, **options))
        return clients[-1]

    yield open_client
    for client in clients:
        client.socket.close()


@pytest.fixture
def client(server, dial):
    return dial(server.pairing_code()).authenticate()
