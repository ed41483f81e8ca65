"""Name the Linux libraries that Qt lacks. Without them it aborts, with no word of the cure.

Run as a module, this prints the Debian packages to install.
"""

import ctypes
import os
import sys

from privacy_guard.errors import GuardError

# Library, and its package in Debian and Ubuntu.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


def _platform() -> str:
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return (os.environ.get("QT_QPA_PLATFORM") or usual).split(";")[0]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_libraries() -> dict[str, str]:
    needed = _ALWAYS | {"xcb": _X11, "wayland": _WAYLAND}.get(_platform(), {})
    is_linux = sys.platform == "linux"
    return {name: package for name, package in needed.items() if is_linux and not _loads(name)}


def require_libraries() -> None:
    if missing := missing_libraries():
        raise GuardError(
            "libraries_missing", libraries=", ".join(missing), packages=" ".join(missing.values())
        )


def require_desktop() -> None:
    require_libraries()
    if sys.platform == "linux" and _platform() == "xcb" and not os.environ.get("DISPLAY"):
        raise GuardError("no_screen")


if __name__ == "__main__":
    print(*missing_libraries().values())
