"""An application in ~/Applications, and a Quick Action for Finder."""

import plistlib
import shlex
from pathlib import Path
from typing import Any

from installer.entries import ACTION, Entries, icon, shell_script
from privacy_guard.desktop.launching import ID, NAME, command

_BUNDLE_ID = "app.privacy-guard"
_IMAGES = ["public.image"]


def entries(program: Path, version: str) -> Entries:
    bundle = Path.home() / "Applications" / f"{NAME}.app" / "Contents"
    workflow = Path.home() / "Library" / "Services" / f"{ACTION}.workflow" / "Contents"
    return Entries(
        files={
            bundle / "Info.plist": plistlib.dumps(_bundle(version)),
            bundle / "Resources" / "app.icns": icon(".icns"),
            workflow / "Info.plist": plistlib.dumps(_service()),
            workflow / "document.wflow": plistlib.dumps(_workflow(bundle.parent)),
        },
        programs={bundle / "MacOS" / ID: shell_script([*command(program), "open", "--"])},
    )


def _bundle(version: str) -> dict[str, Any]:
    images = {
        "CFBundleTypeName": "Picture",
        "CFBundleTypeRole": "Viewer",
        "LSItemContentTypes": _IMAGES,
        "LSHandlerRank": "Alternate",  # Offered under Open With, and never the default.
    }
    return {
        "CFBundleName": NAME,
        "CFBundleIdentifier": _BUNDLE_ID,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "CFBundleExecutable": ID,
        "CFBundleIconFile": "app.icns",
        "CFBundleDocumentTypes": [images],
        # A script has no architecture, so without this macOS would start it under Rosetta.
        "LSArchitecturePriority": ["arm64"],
        "NSHighResolutionCapable": True,
    }


def _service() -> dict[str, Any]:
    service = {
        "NSMenuItem": {"default": ACTION},
        "NSMessage": "runWorkflowAsService",
        "NSRequiredContext": {"NSApplicationIdentifier": "com.apple.finder"},
        "NSSendFileTypes": _IMAGES,
    }
    return {"NSServices": [service]}


def _workflow(application: Path) -> dict[str, Any]:
    # Through `open`, which returns at once. Finder shows a workflow as busy until it ends.
    line = f'/usr/bin/open -a {shlex.quote(str(application))} "$@"'
    as_arguments = 1
    action = {
        "ActionBundlePath": "/System/Library/Automator/Run Shell Script.action",
        "ActionName": "Run Shell Script",
        "ActionParameters": {
            "COMMAND_STRING": line,
            "inputMethod": as_arguments,
            "shell": "/bin/sh",
        },
        "AMAccepts": {"Container": "List", "Optional": True, "Types": ["com.apple.cocoa.string"]},
        "BundleIdentifier": "com.apple.RunShellScript",
        "Class Name": "RunShellScriptAction",
    }
    return {
        "AMDocumentVersion": "2",
        "actions": [{"action": action}],
        "connectors": {},
        "workflowMetaData": {
            "serviceApplicationBundleID": "com.apple.finder",
            "serviceInputTypeIdentifier": "com.apple.Automator.fileSystemObject.image",
            "serviceOutputTypeIdentifier": "com.apple.Automator.nothing",
            "workflowTypeIdentifier": "com.apple.Automator.servicesMenu",
        },
    }
