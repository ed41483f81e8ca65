"""Privacy Guard warns you before you share a private photo. docs/python.md describes the API."""

import importlib
import os
import sys
from typing import TYPE_CHECKING

from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.report import Box, Cover, Finding, FindingKind, Report, Skipped, Verdict

if TYPE_CHECKING:
    from privacy_guard.checking.results import SafeCopy
    from privacy_guard.guard import Guard
    from privacy_guard.store.settings import Sensitivity, Settings

__version__ = "0.1.0"
__all__ = [
    "Box",
    "Cover",
    "Device",
    "Finding",
    "FindingKind",
    "Guard",
    "GuardError",
    "Report",
    "SafeCopy",
    "Sensitivity",
    "Settings",
    "Skipped",
    "Verdict",
]

# A program that Windows starts without a console has no streams, which libraries don't expect.
HAS_CONSOLE = sys.stderr is not None
sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
sys.stderr = sys.stderr or sys.stdout

# Both libraries read their switches on import, and child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# The Xet client keeps logs and a cache of its own outside our folders; plain HTTPS keeps neither.
os.environ["HF_HUB_DISABLE_XET"] = "1"

# Imported on first use, because the installer imports this package with no library installed.
_LATE = {
    "Guard": "guard",
    "SafeCopy": "checking.results",
    "Sensitivity": "store.settings",
    "Settings": "store.settings",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_LATE[name]}"), name)
