"""Install, upgrade and remove Privacy Guard for one user.

This runs before any package is installed, so it imports only the standard library and those
modules of the app that do the same.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
