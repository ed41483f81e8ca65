"""A launcher, and an action in each common file manager.

The launcher names no MimeType. A user's own entries come before the system's, so wherever no
default viewer is set for a type, naming it would make Privacy Guard that viewer.
"""

import os
from pathlib import Path

from installer.entries import ACTION, SUMMARY, Entries, icon, shell_script
from privacy_guard.desktop.launching import ID, NAME, command, exec_line, xdg_folder

_SUBTYPES = ("jpeg", "png", "webp", "heic", "heif", "avif", "gif", "tiff", "bmp")
_TYPES = "".join(f"image/{subtype};" for subtype in _SUBTYPES)


def entries(program: Path) -> Entries:
    share = xdg_folder("XDG_DATA_HOME", ".local/share")
    config = xdg_folder("XDG_CONFIG_HOME", ".config")
    words = [*command(program), "open", "--"]
    run = {"Icon": ID, "Exec": f"{exec_line(words)} %F"}
    action = {"Name": ACTION, **run}
    script = shell_script(words)
    launcher = _group(
        "Desktop Entry",
        Type="Application",
        Name=NAME,
        Comment=SUMMARY,
        Categories="Utility;",
        Keywords="photo;picture;privacy;share;",
        StartupWMClass=ID,
        **run,
    )
    thunar = _group("Desktop Entry", Type="Application", MimeType=_TYPES, **action)
    nemo = _group("Nemo Action", Name=ACTION, Exec=f"<{ID}.sh %F>", Selection="notnone")
    nemo += os.fsencode(f"Icon-Name={ID}\nMimetypes={_TYPES}\n")
    dolphin = _group("Desktop Entry", Type="Service", MimeType=_TYPES, Actions="check;")
    dolphin += _group("Desktop Action check", **action)
    return Entries(
        files={
            share / "applications" / f"{ID}.desktop": launcher,
            share / "icons/hicolor/scalable/apps" / f"{ID}.svg": icon(".svg"),
            share / "Thunar/sendto" / f"{ID}.desktop": thunar,
            share / "nemo/actions" / f"{ID}.nemo_action": nemo,
        },
        programs={
            # Dolphin runs only the menus that are marked as programs.
            share / "kio/servicemenus" / f"{ID}.desktop": dolphin,
            share / "nemo/actions" / f"{ID}.sh": script,
            share / "nautilus/scripts" / ACTION: script,
            config / "caja/scripts" / ACTION: script,
        },
    )


def _group(title: str, **keys: str) -> bytes:
    return os.fsencode(f"[{title}]\n" + "".join(f"{key}={text}\n" for key, text in keys.items()))
