"""A virtual environment, and filling it. `run.py` uses this for .venv too."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from installer import torch_build
from installer.console import is_attended, say
from installer.torch_build import Build
from privacy_guard.desktop.qt_libraries import missing_libraries
from privacy_guard.errors import GuardError, ToolError


class Environment:
    def __init__(self, folder: Path, work: Path | None = None) -> None:
        """With `work`, pip keeps its downloads and temporary files there."""
        self.folder = folder
        self.scripts = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.script("python")
        self._work = work

    def script(self, name: str) -> Path:
        return self.scripts / (f"{name}.exe" if os.name == "nt" else name)

    @property
    def packages(self) -> Path:
        version = "python{}.{}".format(*sys.version_info)
        return self.folder / ("Lib" if os.name == "nt" else f"lib/{version}") / "site-packages"

    def create(self, like: Environment | None = None) -> None:
        """`like` lends its packages. pip replaces files and never edits them, so links will do."""
        if subprocess.call(
            [sys.executable, "-m", "venv", *["--without-pip"] * bool(like), self.folder],
            stdout=subprocess.DEVNULL,
        ):
            raise ToolError(
                f"Python could not make an environment in {self.folder}.",
                "On Debian or Ubuntu, install python3-venv.",
            )
        if like:
            shutil.copytree(like.packages, self.packages, copy_function=_link, dirs_exist_ok=True)

    def run(self, *arguments: object, **variables: str) -> int:
        """Runs its Python, which ignores PYTHONPATH and the working folder."""
        words = [str(word) for word in (self.python, "-I", *arguments)]
        return subprocess.call(words, env=os.environ | variables, stdout=2)

    def output(self, *arguments: object, **variables: str) -> str:
        words = [str(word) for word in (self.python, "-I", *arguments)]
        finished = subprocess.run(words, env=os.environ | variables, stdout=subprocess.PIPE)
        return finished.stdout.decode(errors="replace")

    def pip(self, *arguments: object) -> None:
        variables = {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        if self._work:
            # The usual temporary folder may lie in memory, and the usual cache would outlast us.
            variables["TMPDIR"] = str(self._work)
            if "cache-dir" not in self._pip_settings:
                variables["PIP_CACHE_DIR"] = str(self._work / "cache")
        if self.run("-m", "pip", *arguments, **variables):
            raise ToolError(
                "The packages could not be installed.", "Mend the cause above, and run this again."
            )

    def install_torch(self, requirements: Iterable[str], asked: Build | None = None) -> None:
        """Ahead of the other packages, where pip's usual source has the wrong build."""
        if not (index := torch_build.index_for(asked, self._pip_settings)):
            return
        wanted = [each for each in requirements if re.match(r"torch(vision)?(?![\w-])", each)]
        try:
            # Only these two, so that every other package still comes from the usual source.
            self.pip("install", "--no-deps", "--retries", 2, "--index-url", index, *wanted)
        except GuardError:
            if asked:
                raise
            say(f"{index} can't be used. The usual build of torch works too.")

    @cached_property
    def _pip_settings(self) -> set[str]:
        """The names of what is set in pip's files and variables."""
        return set(
            re.findall(r"^\S*?\.([\w-]+)=", self.output("-m", "pip", "config", "list"), re.M)
        )


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # Not every file system has hard links.
        shutil.copy2(source, target)


def install_qt_libraries() -> bool:
    """Whether they are all there now. If not, the app names them when it starts."""
    packages = list(missing_libraries().values())
    if sys.platform == "linux" and packages and shutil.which("apt-get"):
        say(f"Qt needs these system packages: {' '.join(packages)}")
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        if not sudo or (shutil.which("sudo") and is_attended()):
            # One broken source need not stop the install.
            subprocess.call([*sudo, "apt-get", "update"], stdout=2)
            subprocess.call([*sudo, "apt-get", "install", "--yes", *packages], stdout=2)
    return not missing_libraries()
