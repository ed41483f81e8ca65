"""Run the real command in its own process."""

import json
import os
import subprocess
import sys


def run(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "privacy_guard", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | {k: str(v) for k, v in environment.items()},
        timeout=3000,
    )


def json_lines(finished):
    return [json.loads(line) for line in finished.stdout.splitlines()]
