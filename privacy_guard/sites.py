"""Trusted sites: from what a person types to a name, and from a name to the origins it covers."""

import re
from urllib.parse import urlsplit

from privacy_guard.messages import Message

_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]*:[0-9a-f:]*")


def site_name(typed: str) -> str:
    """ "HTTPS://www.Example.org/photos" gives "example.org". Raises `ValueError`."""
    text = typed.strip()
    try:
        address = urlsplit(text if "://" in text else f"//{text}")
        host = (address.hostname or "").rstrip(".").encode("idna").decode()
        port = address.port
    except ValueError:
        host, port = "", None
    if not _HOST.fullmatch(host):
        raise ValueError(Message("not_a_site", text=text))
    host = f"[{host}]" if ":" in host else re.sub(r"^(www\.)+", "", host)
    return host if port in (None, 80, 443) else f"{host}:{port}"


def is_trusted(origin: str, trusted: tuple[str, ...]) -> bool:
    """Subdomains don't count, since anyone can get one under names like github.io."""
    try:
        return origin.startswith(("https://", "http://")) and site_name(origin) in trusted
    except ValueError:
        return False
