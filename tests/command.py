"""Run the real command in its own process."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import psutil


def run(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "privacy_guard", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | {k: str(v) for k, v in environment.items()},
        timeout=3000,
    )


def resident_bytes(pid):
    """Of a process and all its children."""
    total = 0
    with suppress(psutil.Error):
        for process in ((parent := psutil.Process(pid)), *parent.children(recursive=True)):
            total += process.memory_info().rss
    return total


def json_lines(finished):
    return [json.loads(line) for line in finished.stdout.splitlines()]
