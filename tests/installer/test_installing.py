"""Real installs into an empty home folder, by the commands that a person types."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pip
import psutil
import pytest

from installer import ROOT, systems
from installer.environment import Environment
from installer.install import describe_build
from installer.receipt import Receipt
from installer.torch_build import suitable_build
from privacy_guard import __version__
from privacy_guard.desktop import autostart
from privacy_guard.desktop.instance import Instance
from privacy_guard.desktop.launching import exec_words
from privacy_guard.folders.holding import Holding
from privacy_guard.store.pairings import Pairings
from tests.desktops import free_port

PROJECT = ("privacy_guard", "installer", "resources", "extension/src")
PROJECT_FILES = (".python-version", "run.py", "pyproject.toml", "README.md", "LICENSE")


def call(*words, **options):
    return subprocess.run(
        [*map(str, words)], capture_output=True, text=True, stdin=subprocess.DEVNULL, **options
    )


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Person:
    def __init__(self, home, clone, photo):
        self.home, self.clone, self.photo = home, clone, photo
        self.data = home / ".local/share/privacy-guard"
        self.command = home / ".local/bin/privacy-guard"

    def wheel(self):
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", self.photo.parent]
        call(*build, cwd=self.clone, check=True)
        return next(self.photo.parent.glob("*.whl"))

    def git_url(self, version=__version__):
        source = (ROOT / "privacy_guard/__init__.py").read_text()
        (self.clone / "privacy_guard/__init__.py").write_text(source.replace(__version__, version))
        git = ["git", "-C", self.clone, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for step in (["init"], ["add", "."], ["commit", "-m", "A version"]):
            call(*git, *step, check=True)
        return f"git+{self.clone.as_uri()}"

    def install(self, source, *options):
        # With -S, any import of a package that is not Python's own would fail.
        run = [sys.executable, "-ESB", self.clone / "run.py"]
        return call(*run, "install", "--from", source, *options)

    def guard(self, *arguments):
        return call(self.command, *arguments, cwd=self.home)

    def app(self):
        return Instance(self.data).process()

    def verdicts_in_history(self):
        if not (self.data / "history.sqlite").exists():
            return []
        with closing(sqlite3.connect(self.data / "history.sqlite")) as history:
            try:
                return [verdict for (verdict,) in history.execute("SELECT verdict FROM checks")]
            except sqlite3.OperationalError:
                return []

    def uses_it(self):
        """Checks a photo, gets the extension, and has the app check a photo for a file manager."""
        checked = self.guard("check", "--json", "--quick", self.photo)
        assert json.loads(checked.stdout)["verdict"] == "private"
        assert Path(self.guard("extension").stdout.strip(), "manifest.json").is_file()
        before = self.verdicts_in_history()
        entry = (self.home / ".local/share/applications/privacy-guard.desktop").read_text()
        words = exec_words(re.search("Exec=(.*)", entry)[1])
        subprocess.Popen([*words, self.photo], cwd=self.home)
        wait_for(lambda: self.verdicts_in_history() == [*before, "private"])
        in_use = systems.program_folder() / Receipt.load(systems.program_folder()).current
        assert Path(self.app().cmdline()[0]).is_relative_to(in_use)

    def removes_it(self):
        """With the app running, the clone gone and a photo in the holding folder."""
        shutil.rmtree(self.clone)
        held = Holding(self.data).take(Path(shutil.copy(self.photo, self.home / "held.jpg"))).path
        app = self.app()
        finished = self.guard("uninstall", "--delete-data")
        assert finished.returncode == 0, finished.stderr
        assert str(held.parent.parent) in finished.stderr
        wait_for(lambda: not app.is_running() or app.status() == psutil.STATUS_ZOMBIE)
        assert held.read_bytes() == self.photo.read_bytes()
        left = {*self.home.rglob("*")} - {*held.parents, *held.parent.iterdir()}
        assert left == set()


@pytest.fixture
def person(user, tmp_path, monkeypatch, private_photo):
    clone = tmp_path / "clone"
    for name in PROJECT:
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in PROJECT_FILES:
        shutil.copy(ROOT / name, clone)
    home = user / "Zoë's $home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("RUSTUP_HOME", str(tmp_path))  # pip asks rustc for its version.
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    for name in ("PRIVACY_GUARD_HOME", "SUDO_USER"):
        monkeypatch.delenv(name, raising=False)
    person = Person(home, clone, private_photo)
    Pairings(person.data / "browsers.json").move(free_port())
    yield person
    if app := person.app():
        app.kill()
    shutil.rmtree(home)


@pytest.fixture
def borrowed_packages(person, backbones, monkeypatch):
    """An earlier install to take packages over from, which only points to those of the tests."""
    program = systems.program_folder()
    earlier = Environment(program / "0")
    receipt = Receipt(current="0", built_for=describe_build(suitable_build()))
    receipt.expect(program)
    receipt.save(program)
    earlier.packages.mkdir(parents=True)
    (earlier.packages / "borrowed.pth").write_text(str(Path(pip.__file__).parents[1]))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "0")  # pip reads this one the wrong way round.


def test_from_a_wheel_then_from_git_then_away(person, borrowed_packages):
    finished = person.install(person.wheel(), "--login", "--no-start")
    assert finished.returncode == 0, finished.stderr
    assert person.app() is None
    person.uses_it()
    first = person.app()

    (person.clone / "privacy_guard/app.py").write_text("import something_missing")
    finished = person.install(person.git_url("9.0"))
    assert finished.returncode == 2
    assert "installed before is untouched" in finished.stderr
    assert person.app() == first
    assert __version__ in person.guard("--version").stdout

    shutil.copy(ROOT / "privacy_guard/app.py", person.clone / "privacy_guard")
    (person.clone / "extension/src/new.js").touch()
    finished = person.install(person.git_url("9.1"))
    assert finished.returncode == 0, finished.stderr
    assert "9.1" in person.guard("--version").stdout
    assert (person.data / "extension/new.js").exists()
    assert sum(path.name.isdigit() for path in systems.program_folder().iterdir()) == 1
    assert str(systems.program_folder() / "bin/privacy-guard") in autostart.login_command()
    assert wait_for(person.app) != first
    person.uses_it()
    person.removes_it()


@pytest.mark.full
@pytest.mark.parametrize("source", [Person.wheel, Person.git_url])
def test_with_nothing_borrowed(person, source, monkeypatch):
    """Downloads every package, and for the wheel every model too."""
    if source is Person.wheel:
        monkeypatch.delenv("PRIVACY_GUARD_MODELS")
    finished = person.install(source(person), "--login")
    assert finished.returncode == 0, finished.stderr
    wait_for(person.app)
    person.uses_it()
    assert person.guard("doctor").returncode == 0

    finished = person.install(person.git_url("9.1"))
    assert finished.returncode == 0, finished.stderr
    assert "up to 7 GB" not in finished.stderr
    wait_for(person.app)
    person.uses_it()
    person.removes_it()
