"""The benchmark: the product against the stock way, each pair measured in the same run.

python -m tests.benchmarks [PART...] [--count N]
"""

import argparse
import importlib
import multiprocessing
import os
import tempfile
from pathlib import Path

from privacy_guard import paths

PARTS = ("interfaces", "text", "copies", "start", "memory", "folders", "dialogs", "browser", "cuda")


def run_part(name, count):
    from PySide6.QtWidgets import QApplication

    from tests.desktops import free_port

    qt = QApplication([])  # noqa: F841 (must outlive the widgets)
    with tempfile.TemporaryDirectory() as top:
        os.environ["PRIVACY_GUARD_HOME"] = os.path.join(top, "home")
        from privacy_guard.store.pairings import Pairings

        Pairings().move(free_port())
        part = importlib.import_module(f"tests.benchmarks.{name}")
        part.main(Path(top), count) if name == "interfaces" else part.main(Path(top))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--count", type=int, default=10, help="files in a batch, such as 1000")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["PRIVACY_GUARD_MODELS"] = str(paths.models_dir())
    for name in options.parts or PARTS:
        print(f"\n{name.upper()}", flush=True)
        # Each in a process of its own, so that none inherits threads or memory.
        part = multiprocessing.get_context("spawn").Process(
            target=importlib.import_module("tests.benchmarks.__main__").run_part,
            args=(name, options.count),
        )
        part.start()
        part.join()
        if part.exitcode:
            parser.exit(1)


if __name__ == "__main__":
    main()
