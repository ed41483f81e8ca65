"""Each system's entries. Those of macOS and Windows are read back, since neither is at hand."""

import plistlib
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from installer import entries, systems, windows_shell
from installer.receipt import Receipt
from tests.needs import lacking

NAMES = ["-a b.jpg", "it's $HOME %F.jpg"]


def put_in_place():
    """With a stand-in for the app, which prints its arguments."""
    program, receipt = systems.program_folder(), Receipt()
    wanted = systems.entries_for(program, "1.2")
    wanted.programs[program / "bin/privacy-guard"] = b'#!/bin/sh\nprintf "%s\\n" "$@"\n'
    entries.leave_foreign_links(wanted)
    entries.record(wanted, receipt)
    entries.place(wanted)
    return receipt


def take_away(receipt):
    entries.withdraw(receipt, but=entries.Entries())
    entries.remove_empty_folders(receipt)


def output(*words):
    if not shutil.which(words[0]):
        lacking(f"{words[0]} is not installed")
    return subprocess.check_output(words, text=True).splitlines()


def test_linux_scripts_pass_any_name_on_and_all_entries_go_again(user):
    (user / ".local/share/applications").mkdir(parents=True)
    before = set(user.rglob("*"))
    receipt = put_in_place()
    script = user / ".local/share/nautilus/scripts/Check with Privacy Guard"
    assert output(script, *NAMES) == ["open", "--", *NAMES]
    take_away(receipt)
    assert set(user.rglob("*")) == before


def test_the_linux_launcher_is_valid_and_claims_no_file_type(user):
    put_in_place()
    applications = user / ".local/share/applications"
    assert output("desktop-file-validate", applications / "privacy-guard.desktop") == []
    output("update-desktop-database", applications)
    assert "privacy-guard" not in (applications / "mimeinfo.cache").read_text()


def test_a_command_of_the_same_name_is_neither_replaced_nor_removed(user):
    theirs = user / ".local/bin/privacy-guard"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("from pipx")
    take_away(put_in_place())
    assert theirs.read_text() == "from pipx"


def test_the_macos_application_runs_and_is_never_the_default(macos, user):
    receipt = put_in_place()
    contents = user / "Applications/Privacy Guard.app/Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    executable = contents / "MacOS" / info["CFBundleExecutable"]
    assert output(executable, *NAMES) == ["open", "--", *NAMES]
    with Image.open(contents / "Resources" / info["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"
    assert [kind["LSHandlerRank"] for kind in info["CFBundleDocumentTypes"]] == ["Alternate"]
    [workflow] = user.glob("Library/Services/Check with Privacy Guard.workflow/*/document.wflow")
    [step] = plistlib.loads(workflow.read_bytes())["actions"]
    assert f"'{contents.parent}'" in step["action"]["ActionParameters"]["COMMAND_STRING"]
    take_away(receipt)
    assert not any(user.iterdir())


def test_windows_gets_a_verb_and_its_registry_is_left_as_it_was(windows, user, monkeypatch):
    def save(shortcut, path):
        path.write_text(f"{shortcut.target}\n{shortcut.icon}")

    monkeypatch.setattr(windows_shell, "save_shortcut", save)
    types = r"Software\Classes\SystemFileAssociations"
    windows.CreateKey(None, rf"{types}\.png\shell\Paint")
    before = set(windows.keys)
    receipt = put_in_place()

    [shortcut] = user.glob("Roaming/Microsoft/Windows/Start Menu/Programs/Privacy Guard.lnk")
    target, picture = shortcut.read_text().splitlines()
    with Image.open(picture) as icon:
        assert icon.format == "ICO"
    verb = rf"{types}\.jpg\shell\PrivacyGuard"
    assert windows.keys[verb][""][0] == "Check with Privacy Guard"
    assert windows.keys[rf"{verb}\command"][""][0] == f'"{target}" open -- "%1"'
    assert windows.keys[rf"{types}\.jpg\shell"] == {}  # Its value would name the default verb.
    listed = windows.keys[r"Software\Microsoft\Windows\CurrentVersion\Uninstall\PrivacyGuard"]
    assert listed["UninstallString"][0].endswith('uninstall.pyz" uninstall --pause')
    take_away(receipt)
    assert (set(windows.keys), list(user.iterdir())) == (before, [])


@pytest.mark.parametrize("path", [None, r"%USERPROFILE%\bin;C:\Tools;"])
def test_the_windows_path_gets_the_folder_once_and_loses_only_that(windows, path):
    before = {"Path": (path, windows.REG_EXPAND_SZ)} if path else {}
    windows.keys["Environment"] = dict(before)
    for _ in range(2):
        systems.set_on_path(Path("program"), True)
    assert windows.keys["Environment"]["Path"][0].split(";").count("program/bin") == 1
    systems.set_on_path(Path("program"), False)
    assert windows.keys["Environment"] == before
