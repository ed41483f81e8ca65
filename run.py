"""Install Privacy Guard, or run it from this folder. It needs only Python.

python run.py install           install it for this user, or upgrade it, and start it
python run.py uninstall         remove it again
python run.py                   start the app from this folder, with its packages in .venv
python run.py check PATH...     any other privacy-guard command, likewise
python run.py test [--full]     linters and tests; --full adds the whole data sets
python run.py rebuild [TABLE]   retrain the classifiers in resources/
"""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

# The newest Python that ONNX Runtime is built for.
WANTED = Path(__file__).with_name(".python-version").read_text().strip()


def hand_over() -> int:
    """Run this script again with the Python that it needs."""
    for name, *options in (["python" + WANTED], ["py", "-" + WANTED]):
        if python := shutil.which(name):
            command = [python, *options]
            if subprocess.run([*command, "--version"], capture_output=True).returncode == 0:
                return subprocess.call([*command, *sys.argv])
    sys.exit(
        f"Privacy Guard needs Python {WANTED}, the newest that ONNX Runtime is built for.\n"
        "Install it from python.org beside the one that you have, and run this again."
    )


# Before the other imports, which an older Python would stumble over.
if __name__ == "__main__" and "{}.{}".format(*sys.version_info) != WANTED:
    try:
        sys.exit(hand_over())
    except KeyboardInterrupt:
        sys.exit(130)

from concurrent.futures import ThreadPoolExecutor

import tomllib

from installer import ROOT
from installer.__main__ import main as run_installer
from installer.console import say
from installer.environment import Environment, install_qt_libraries
from privacy_guard.errors import GuardError

ENVIRONMENT = Environment(ROOT / ".venv")
VENV, BIN, PYTHON = ENVIRONMENT.folder, ENVIRONMENT.scripts, ENVIRONMENT.python
EVERYDAY = ROOT.parent / "shared" / "data" / "everyday"


def call(*command: object, cwd: Path | None = None) -> None:
    if code := subprocess.call([str(part) for part in command], cwd=cwd):
        sys.exit(code)


def guard(*arguments: object) -> None:
    call(BIN / "privacy-guard", *arguments)


def fill_venv(dev: bool) -> None:
    """Does nothing if this pyproject.toml is already installed."""
    project = (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(project + bytes(ROOT)).hexdigest()
    stamps = [VENV / "installed", VENV / "installed-dev"][: 1 + dev]
    if VENV.exists() and not ENVIRONMENT.packages.is_dir():  # Another Python made it.
        shutil.rmtree(VENV)
    if all(stamp.is_file() and stamp.read_text() == wanted for stamp in stamps):
        return
    say("Installing Python packages into .venv (up to 7 GB, once)…")
    ENVIRONMENT.create()
    ENVIRONMENT.install_torch(tomllib.loads(project.decode())["project"]["dependencies"])
    ENVIRONMENT.pip("install", "--editable", f"{ROOT}[dev]" if dev else ROOT)
    for stamp in stamps:
        stamp.write_text(wanted)


def test(arguments: list[str]) -> None:
    install_qt_libraries()
    guard("setup")
    call(BIN / "ruff", "check", cwd=ROOT)
    call(BIN / "ruff", "format", "--check", cwd=ROOT)
    with ThreadPoolExecutor() as pool:
        types = pool.submit(call, BIN / "mypy", cwd=ROOT)
        call(BIN / "lint-imports", "--no-cache", cwd=ROOT)
        if (npm := shutil.which("npm")) and (ROOT / "extension" / "node_modules").is_dir():
            call(npm, "run", "--silent", "lint", cwd=ROOT / "extension")
        else:
            print("The extension's checks are skipped: run .ci/browsers first.", file=sys.stderr)
    types.result()
    options = ["-m=full or not full" if word == "--full" else word for word in arguments]
    call(PYTHON, "-m", "pytest", "--numprocesses=3", "--dist=loadgroup", *options, cwd=ROOT)


def rebuild(arguments: list[str]) -> None:
    table = arguments[0] if arguments else EVERYDAY
    guard("setup")
    call(PYTHON, "-m", "privacy_guard.lab.training.embed_words")
    call(PYTHON, "-m", "privacy_guard.lab.training.embed_concepts")
    call(PYTHON, "-m", "privacy_guard.lab.training.embed_objects")
    call(PYTHON, "-m", "privacy_guard.lab.training.fit_parts", EVERYDAY.parent)
    call(PYTHON, "-m", "privacy_guard.lab.reading.rebuild", EVERYDAY.parent / "screenshots")
    for model in ("default", "paper"):
        folder = ROOT / "resources" / "classifiers" / model
        guard("train", table, "--model", model, "--device", "cpu", "--out", folder)


def main(arguments: list[str]) -> None:
    if arguments and arguments[0] in ("install", "uninstall"):
        sys.exit(run_installer(arguments))
    developer_tasks = {"test": test, "rebuild": rebuild}
    task = developer_tasks.get(arguments[0]) if arguments else None
    fill_venv(dev=task is not None)
    if task:
        task(arguments[1:])
    elif arguments:
        guard(*arguments)
    else:
        install_qt_libraries()
        if not (VENV / "set-up").exists():
            guard("setup")
            (VENV / "set-up").touch()
        guard()


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except GuardError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
