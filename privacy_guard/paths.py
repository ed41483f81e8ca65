"""Where the app's files are."""

import os
from pathlib import Path

import platformdirs

from privacy_guard.errors import GuardError

_APP = "privacy-guard"
_PACKAGE = Path(__file__).resolve().parent


def expanded(path: str | Path) -> Path:
    """With "~" or "~name" replaced by that home folder. Raises `GuardError` if there is none."""
    result = os.path.expanduser(path)
    if result.startswith("~") and not os.path.lexists(Path(result).parts[0]):
        raise GuardError("no_such_user", path=path)
    return Path(result)


def _override(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return expanded(value).absolute() if value else None


def data_dir() -> Path:
    """Settings and whatever else the app stores for its user."""
    return _override("PRIVACY_GUARD_HOME") or platformdirs.user_data_path(_APP, appauthor=False)


def models_dir() -> Path:
    """Downloaded and prepared networks."""
    return _override("PRIVACY_GUARD_MODELS") or data_dir() / "models"


def bundled(name: str) -> Path:
    """A folder shipped with the app: inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
