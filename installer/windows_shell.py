"""Start menu shortcuts and the user's PATH, which Windows offers only through calls."""

import ctypes
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

from privacy_guard.desktop import registry

_SHELL_LINK = "00021401-0000-0000-c000-000000000046"
_I_SHELL_LINK = "000214f9-0000-0000-c000-000000000046"
_I_PERSIST_FILE = "0000010b-0000-0000-c000-000000000046"
# Each method's place in its interface's table.
_QUERY, _RELEASE, _SAVE, _SET_DESCRIPTION, _SET_ICON, _SET_PATH = 0, 2, 6, 7, 17, 20


@dataclass(frozen=True)
class Shortcut:
    target: Path
    icon: Path
    description: str


def set_on_path(folder: Path, wanted: bool) -> None:
    before = registry.read("Environment", "Path") or ""
    others = [part for part in before.split(";") if part.lower() != str(folder).lower()]
    after = ";".join([str(folder)] * wanted + (others if any(others) else []))
    if after == before:
        return
    if after:
        registry.write("Environment", "Path", after, expand=True)
    else:
        registry.delete("Environment", "Path")
    announce_variables()


if sys.platform == "win32":

    def announce_variables() -> None:
        """Terminals opened from now on get the new PATH, with no need to log out."""
        everyone, setting_change, skip_hung = 0xFFFF, 0x1A, 2
        send = ctypes.windll.user32.SendMessageTimeoutW
        send(everyone, setting_change, 0, "Environment", skip_hung, 1000, None)

    def save_shortcut(shortcut: Shortcut, path: Path) -> None:
        # Not through a script host, which is often blocked and can't spell every user's name.
        link, file = ctypes.c_void_p(), ctypes.c_void_p()
        ole = ctypes.oledll.ole32
        ole.CoInitialize(None)
        ole.CoCreateInstance(_guid(_SHELL_LINK), None, 1, _guid(_I_SHELL_LINK), ctypes.byref(link))
        _call(link, _SET_PATH, str(shortcut.target))
        _call(link, _SET_ICON, str(shortcut.icon), 0)
        _call(link, _SET_DESCRIPTION, shortcut.description)
        _call(link, _QUERY, _guid(_I_PERSIST_FILE), ctypes.byref(file))
        _call(file, _SAVE, str(path), 1)
        _call(file, _RELEASE)
        _call(link, _RELEASE)

    def _guid(text: str) -> bytes:
        return uuid.UUID(text).bytes_le

    def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
        """Raises `OSError` if the method fails."""
        kinds = [ctypes.c_void_p] * len(arguments)
        ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(place, "method")(interface, *arguments)

else:

    def announce_variables() -> None:
        """Nothing listens on another system."""

    def save_shortcut(shortcut: Shortcut, path: Path) -> None:
        raise OSError("only Windows has shortcuts")
