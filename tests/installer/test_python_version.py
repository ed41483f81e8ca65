"""run.py finds the Python that the packages are built for."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def start(tmp_path):
    """Runs a copy of the script that asks for another Python than this one."""
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / ".python-version").write_text("3.99\n")
    command = [sys.executable, tmp_path / "run.py", "check", "a b.jpg"]
    return lambda: subprocess.run(command, env={"PATH": tmp_path}, capture_output=True, text=True)


def test_without_it_the_message_names_the_version(start):
    finished = start()
    assert finished.returncode == 1
    assert finished.stderr.startswith("Privacy Guard needs Python 3.99,")


@pytest.mark.skipif(sys.platform == "win32", reason="it stands in for Python with a shell script")
def test_with_it_the_arguments_and_the_exit_code_pass_through(start, tmp_path):
    script = '#!/bin/sh\n[ "$1" = --version ] && exit 0\necho "$2,$3"; exit 7\n'
    (tmp_path / "python3.99").write_text(script)
    (tmp_path / "python3.99").chmod(0o755)
    finished = start()
    assert (finished.returncode, finished.stdout) == (7, "check,a b.jpg\n")
