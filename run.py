"""Set everything up in .venv, then run Privacy Guard. It needs only Python 3.11 or later.

python run.py                   start the app
python run.py check PATH...     any other privacy-guard command
python run.py test [--full]     linters and tests; --full adds the whole data sets
python run.py rebuild [TABLE]   retrain the classifiers in resources/
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
EVERYDAY = ROOT.parent / "shared" / "data" / "everyday"


def call(*command: object, cwd: Path | None = None, remedy: str = "") -> None:
    if code := subprocess.call([str(part) for part in command], cwd=cwd):
        sys.exit(remedy or code)


def guard(*arguments: object) -> None:
    call(BIN / "privacy-guard", *arguments)


def install(dev: bool) -> None:
    """Does nothing if this pyproject.toml is already installed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / "installed", VENV / "installed-dev"][: 1 + dev]
    if all(stamp.is_file() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing Python packages into .venv (up to 7 GB, once)…", file=sys.stderr)
    remedy = "Python's venv module is missing. On Debian or Ubuntu, install python3-venv."
    call(sys.executable, "-m", "venv", VENV, remedy=remedy)
    target = ".[dev]" if dev else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target]
    # Standard output is kept for the command's own results.
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed. Mend the cause above, and run this again.")
    for stamp in stamps:
        stamp.write_text(wanted)


def install_qt_libraries() -> None:
    """Where this can't install them, the app names them when it starts."""
    probe = [str(PYTHON), "-m", "privacy_guard.desktop.qt_libraries"]
    packages = subprocess.check_output(probe, text=True).split()
    if not packages or not shutil.which("apt-get"):
        return
    print(f"Qt needs these system packages: {' '.join(packages)}", file=sys.stderr)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    remedy = f"As an administrator, run: apt-get install {' '.join(packages)}"
    if sudo and not (shutil.which("sudo") and sys.stdin.isatty()):
        sys.exit(remedy)
    subprocess.call([*sudo, "apt-get", "update"])  # One broken source need not stop the install.
    call(*sudo, "apt-get", "install", "--yes", *packages, remedy=remedy)


def test(arguments: list[str]) -> None:
    install_qt_libraries()
    guard("setup")
    call(BIN / "ruff", "check", cwd=ROOT)
    call(BIN / "ruff", "format", "--check", cwd=ROOT)
    call(BIN / "mypy", cwd=ROOT)
    call(BIN / "lint-imports", "--no-cache", cwd=ROOT)
    if (npm := shutil.which("npm")) and (ROOT / "extension" / "node_modules").is_dir():
        call(npm, "run", "--silent", "lint", cwd=ROOT / "extension")
    else:
        print("The extension's checks are skipped: run .ci/browsers first.", file=sys.stderr)
    options = ["-m=full or not full" if word == "--full" else word for word in arguments]
    call(PYTHON, "-m", "pytest", *options, cwd=ROOT)


def rebuild(arguments: list[str]) -> None:
    table = arguments[0] if arguments else EVERYDAY
    guard("setup")
    call(PYTHON, "-m", "privacy_guard.training.embed_words")
    for model in ("default", "paper"):
        folder = ROOT / "resources" / "classifiers" / model
        guard("train", table, "--model", model, "--device", "cpu", "--out", folder)


def main(arguments: list[str]) -> None:
    developer_tasks = {"test": test, "rebuild": rebuild}
    task = developer_tasks.get(arguments[0]) if arguments else None
    install(dev=task is not None)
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
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Privacy Guard needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
