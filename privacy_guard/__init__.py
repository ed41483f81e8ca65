"""Privacy Guard warns you before you share a private photo."""

import os
import sys

__version__ = "0.1.0"

# A program that Windows starts without a console has no streams, which libraries don't expect.
HAS_CONSOLE = sys.stderr is not None
sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
sys.stderr = sys.stderr or sys.stdout

# Both libraries read their switches on import, and child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# The Xet client keeps logs and a cache of its own outside our folders; plain HTTPS keeps neither.
os.environ["HF_HUB_DISABLE_XET"] = "1"
