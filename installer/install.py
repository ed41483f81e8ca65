"""Install or upgrade. A new version is built and tried beside the old before it takes over."""

import io
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import zipapp
import zipfile
from dataclasses import dataclass
from importlib.metadata import Distribution, PathDistribution
from pathlib import Path

from installer import ROOT, entries, systems
from installer.console import confirm, say
from installer.environment import Environment, install_qt_libraries
from installer.receipt import Receipt, sole_access
from installer.torch_build import Build, suitable_build
from installer.uninstall import quit_app
from privacy_guard.desktop import autostart, launching
from privacy_guard.desktop.launching import ID, UNINSTALLER
from privacy_guard.desktop.qt_libraries import require_desktop
from privacy_guard.errors import GuardError, ToolError
from privacy_guard.store.files import private_dir, write_private

_PLACES = """
import json
from privacy_guard import paths
sample = paths.bundled("extension") / "src" / "icons" / "128.png"
print(json.dumps([str(paths.data_dir()), str(paths.models_dir()), str(sample)]))
"""


@dataclass(frozen=True)
class Wishes:
    source: str
    login: bool | None = None
    start: bool = True
    torch: Build | None = None
    fresh: bool = False


@dataclass(frozen=True)
class _Candidate:
    environment: Environment
    version: str
    data: str
    models: str
    has_models: bool


def install(wishes: Wishes) -> bool:
    """False if all is in place but the models, which the app will then offer to fetch."""
    _require_own_account()
    source = _source(wishes.source)
    program = systems.program_folder()
    receipt = Receipt.load(program)
    # An upgrade keeps to what was chosen before.
    asked = wishes.torch or (Build(receipt.torch) if receipt.torch else None)
    built_for = describe_build(asked or suitable_build())
    os.environ.update(receipt.variables | launching.chosen_folders())
    receipt.variables = launching.chosen_folders()
    # Every question comes before the long wait.
    login = wishes.login
    if login is None and autostart.starts_at_login():
        login = True
    elif login is None and not receipt.current:
        login = confirm("Start Privacy Guard when you log in?", usual=True)
    has_qt = install_qt_libraries()

    receipt.expect(program)
    private_dir(program)
    with sole_access(program):
        receipt.save(program)
        if not (program / UNINSTALLER).exists():
            _write_uninstaller(program)
        present = Environment(program / receipt.current)
        reuses = receipt.built_for == built_for and present.packages.is_dir() and not wishes.fresh
        number = max((int(old.name) for old in _environments(program)), default=0) + 1
        work = private_dir(program / "work")
        environment = Environment(program / str(number), work)
        try:
            say("Installing Python packages" + ("…" if reuses else " (up to 7 GB)…"))
            environment.create(like=present if reuses else None)
            version = _fill(environment, source, work, asked)
            candidate = _try_out(environment, version, receipt, has_qt)
            was_running = quit_app(environment, candidate.data)
        except BaseException:
            shutil.rmtree(environment.folder, ignore_errors=True)
            if receipt.current:
                say("The version that was installed before is untouched.")
            raise
        is_first, receipt.torch = not receipt.current, asked or ""
        try:
            _switch(program, receipt, candidate, built_for)
            if login is not None:
                autostart.set_start_at_login(login, program)
        finally:
            if was_running and not (wishes.start and is_first):
                _start(program, "--background")
        for old in (work, *_environments(program)):
            if old != environment.folder:
                shutil.rmtree(old, ignore_errors=True)  # What is in use goes the next time.

    _sum_up(program, candidate)
    if wishes.start and (is_first or not was_running):
        _start(program)
    return candidate.has_models


def describe_build(build: Build) -> str:
    """An environment can take over the packages of one with the same description."""
    return f"{sys.implementation.cache_tag} {platform.machine()} {build}"


def _require_own_account() -> None:
    if sys.platform != "win32" and os.environ.get("SUDO_USER") and os.geteuid() == 0:
        raise ToolError("This would install for root, not for you.", "Run it without sudo.")
    if "WindowsApps" in Path(sys.base_prefix).parts:
        raise ToolError(
            "Windows hides what a Python from the Microsoft Store installs from other programs.",
            "Install Python from python.org, and run this with it.",
        )


def _source(given: str) -> str:
    """As pip wants it. Never a bare name, which pip would look up in an index."""
    if os.path.exists(path := os.path.expanduser(given)):
        return os.path.abspath(path)
    if "://" not in given:
        raise ToolError(f"There is nothing at {given}.", "Give a wheel, a git URL or a folder.")
    return given if given.startswith("git+") or given.endswith(".whl") else f"git+{given}"


def _environments(program: Path) -> list[Path]:
    return [folder for folder in program.iterdir() if folder.name.isdigit()]


def _fill(environment: Environment, source: str, work: Path, torch: Build | None) -> str:
    with tempfile.TemporaryDirectory(dir=work) as folder:
        environment.pip("wheel", "--quiet", "--no-deps", "--wheel-dir", folder, source)
        [wheel] = Path(folder).glob("*.whl")
        if not wheel.name.startswith("privacy_guard-"):
            raise ToolError(f"{source} is not Privacy Guard.")
        with zipfile.ZipFile(wheel) as archive:
            [info] = [p for p in zipfile.Path(archive).iterdir() if p.name.endswith(".dist-info")]
            about: Distribution = PathDistribution(info)
            version, requirements = about.version, about.requires or []
        environment.install_torch(requirements, torch)
        # The same version number may hold other code, which pip would take as installed.
        environment.pip("install", "--quiet", "--no-deps", "--force-reinstall", wheel)
        environment.pip("install", "--no-warn-script-location", *_only_needed(requirements))
    return version


def _only_needed(requirements: list[str]) -> list[str]:
    return [each for each in requirements if "extra ==" not in each]


def _try_out(environment: Environment, version: str, receipt: Receipt, has_qt: bool) -> _Candidate:
    broken = ToolError(
        "The new version does not work on this computer.",
        "The cause is above. If a package is damaged, run this again with --fresh.",
    )
    places = environment.output("-c", "import privacy_guard.app" * has_qt + _PLACES)
    if not places:
        raise broken
    data, models, sample = json.loads(places)
    receipt.expect(Path(data))
    if not receipt.current:  # So that removal finds a download that breaks off.
        receipt.data, receipt.models = data, models
    receipt.save(environment.folder.parent)

    has_models = environment.run("-m", "privacy_guard", "setup") == 0
    if not has_models and receipt.current:
        raise ToolError("The new version's models could not be prepared.", "Try again later.")
    if has_models:
        say("Checking a test picture…")
        with tempfile.TemporaryDirectory() as home:  # It must not touch the person's own files.
            report = environment.output(
                *("-m", "privacy_guard", "check", "--json", sample),
                PRIVACY_GUARD_HOME=home,
                PRIVACY_GUARD_MODELS=models,
            )
        if not report or json.loads(report)["error"]:
            say(report)
            raise broken
    return _Candidate(environment, version, data, models, has_models)


def _switch(program: Path, receipt: Receipt, new: _Candidate, built_for: str) -> None:
    wanted = systems.entries_for(program, new.version)
    entries.leave_foreign_links(wanted)
    entries.record(wanted, receipt)
    if sys.platform != "win32":
        receipt.expect(autostart.entry_file())
    receipt.save(program)
    entries.place(wanted)
    systems.set_on_path(program, True)
    _write_uninstaller(program)

    # Every entry runs one of these, so this is the moment at which the new version takes over.
    entries.place(entries.Entries(programs=systems.commands(program, new.environment)))
    receipt.current, receipt.built_for = new.environment.folder.name, built_for
    receipt.data, receipt.models = new.data, new.models
    entries.withdraw(receipt, but=wanted)
    receipt.save(program)
    renew = "from privacy_guard.desktop.extension import renew; renew()"
    if os.path.isdir(os.path.join(new.data, "extension")):
        new.environment.run("-c", renew)


def _write_uninstaller(program: Path) -> None:
    """One file that needs neither the checkout nor a working environment."""
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        for package in ("installer", "privacy_guard"):
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / package, Path(folder, package), ignore=ignored)
        shutil.copy(ROOT / "installer" / "__main__.py", folder)
        zipapp.create_archive(folder, archive, compressed=True)
    write_private(program / UNINSTALLER, archive.getvalue())


def _sum_up(program: Path, new: _Candidate) -> None:
    say(f"\nPrivacy Guard {new.version} is installed. You will find it among your applications.")
    if not new.has_models:
        say("The models are still missing, so it checks nothing yet. Its window offers them.")
    if sys.platform != "win32" and not shutil.which(ID):
        say(f"To use its commands, add ~/.local/bin to your PATH, or run {program / 'bin' / ID}")
    say("To remove it, run: privacy-guard uninstall")


def _start(program: Path, *options: str) -> None:
    try:
        require_desktop()
    except GuardError as error:
        say(error)
        return
    quiet = subprocess.DEVNULL
    subprocess.Popen(
        [*launching.command(program), "open", *options],
        cwd=Path.home(),  # On Windows, a program's working folder can't be deleted.
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        start_new_session=True,
    )
