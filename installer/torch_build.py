"""Which build of torch suits this computer, and where it comes from."""

import platform
import sys
from collections.abc import Collection
from enum import StrEnum

from privacy_guard.device import cuda_version
from privacy_guard.errors import ToolError

# The CUDA that the pinned torch is built for, numbered as the driver does.
_CUDA = 13020
_SOURCE_SETTINGS = {"index-url", "extra-index-url", "no-index", "find-links"}


class Build(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


_INDEXES = {
    Build.CPU: "https://download.pytorch.org/whl/cpu",
    Build.CUDA: f"https://download.pytorch.org/whl/cu{_CUDA // 1000}{_CUDA % 1000 // 10}",
}


def suitable_build() -> Build:
    if sys.maxsize < 2**32 or (sys.platform == "darwin" and platform.machine() != "arm64"):
        raise ToolError(
            "PyTorch, which Privacy Guard needs, is not made for this computer or this Python.",
            "It needs a 64-bit Python, and on a Mac one for Apple silicon.",
        )
    # A driver runs what was built for any version of its own major one.
    return Build.CUDA if cuda_version() // 1000 >= _CUDA // 1000 else Build.CPU


def index_for(asked: Build | None, pip_settings: Collection[str]) -> str | None:
    """None for pip's usual source, which a person may have chosen in place of any other."""
    if sys.platform == "darwin":
        return None  # There is only one build.
    if asked:
        return _INDEXES[asked]
    on_pypi = Build.CPU if sys.platform == "win32" else Build.CUDA
    build = suitable_build()
    return None if build is on_pypi or _SOURCE_SETTINGS & {*pip_settings} else _INDEXES[build]
