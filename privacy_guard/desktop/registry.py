"""The user's own part of the Windows registry."""

import importlib
from contextlib import suppress
from typing import Any


def _winreg() -> Any:
    return importlib.import_module("winreg")  # Only Windows has it.


def read(key: str, name: str) -> Any:
    """None if there is no such value."""
    winreg = _winreg()
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
        return winreg.QueryValueEx(opened, name)[0]
    return None


def write(key: str, name: str, value: str | int, expand: bool = False) -> None:
    """With `expand`, Windows fills in each %VARIABLE% when it uses the value."""
    winreg = _winreg()
    text = winreg.REG_EXPAND_SZ if expand else winreg.REG_SZ
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as opened:
        winreg.SetValueEx(
            opened, name, 0, winreg.REG_DWORD if isinstance(value, int) else text, value
        )


def delete(key: str, name: str) -> None:
    winreg = _winreg()
    if read(key, name) is not None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as opened:
            winreg.DeleteValue(opened, name)


def delete_key(key: str) -> None:
    """With its values. The keys below it have to go first."""
    winreg = _winreg()
    with suppress(FileNotFoundError):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)


def size(key: str) -> int | None:
    """How many values and keys it holds, or None if there is no such key."""
    winreg = _winreg()
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
        return int(sum(winreg.QueryInfoKey(opened)[:2]))
    return None
