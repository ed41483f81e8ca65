"""Run a program with a network and mounts of its own. It has loopback, and no way out."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.needs import lacking

_ENTER = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-c"]
_ENTER += ['PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && exec "$@"', "sh"]


@cache
def _is_available():
    return sys.platform == "linux" and not subprocess.call([*_ENTER, "true"])


def run_python(*arguments, **environment):
    if not _is_available():
        lacking("this system gives no network namespace to an ordinary process")
    # A proxy or a mirror on loopback would hide an attempt to get out.
    kept = {k: v for k, v in os.environ.items() if "proxy" not in k.lower() and k[:3] != "HF_"}
    finished = subprocess.run(
        [*_ENTER, sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=kept | {name: str(value) for name, value in environment.items()},
        cwd=Path(__file__).parents[2],
        timeout=900,
    )
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def attempts_to_get_out():
    """The kernel's count for this namespace: packets with no route, and all UDP, as DNS uses."""
    lines = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counts = {
        names[0][:-1] + name: value
        for names, values in zip(lines[::2], lines[1::2], strict=True)
        for name, value in zip(names[1:], values[1:], strict=True)
    }
    if (six := Path("/proc/net/snmp6")).exists():
        counts |= dict(line.split() for line in six.read_text().splitlines())
    names = "IpOutNoRoutes", "Ip6OutNoRoutes", "UdpOutDatagrams", "Udp6OutDatagrams"
    return sum(int(counts.get(name, 0)) for name in names)
