"""The folder that a study writes: tables, plots, and the finished steps to resume from."""

import csv
import hashlib
import io
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from privacy_guard.errors import ToolError
from privacy_guard.store.files import private_dir, write_private

Row = Mapping[str, Any]
OnStep = Callable[[int, int], None]
"""Told how many steps are done, and how many there are."""

_STEPS_FILE = "steps-1.jsonl"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def fingerprint(*arrays: np.ndarray) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:24]


def spread(values: Any) -> float:
    """The sample standard deviation. One value has none."""
    return float(np.std(values, ddof=1)) if len(values) > 1 else np.nan


def summary(name: str, values: Any) -> dict[str, float]:
    return {name: float(np.mean(values)), f"{name}_sd": spread(values)}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.written: list[str] = []
        self._steps: dict[str, Any] = {}
        with self._writing():
            (private_dir(path) / _STEPS_FILE).touch(mode=0o600)
            for line in (path / _STEPS_FILE).read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # A line cut short by an interruption.
                    self._steps.update(json.loads(line))

    def step(self, key: Sequence[object], compute: Callable[[], Any]) -> Any:
        """Compute once, across runs. The key holds all that the result depends on."""
        name = json.dumps(key)
        if name not in self._steps:
            self._steps[name] = compute()
            with self._writing(), (self.path / _STEPS_FILE).open("a", encoding="ascii") as file:
                file.write("\n" + json.dumps({name: self._steps[name]}))
        return self._steps[name]

    def table(self, name: str, rows: Sequence[Row], header: Sequence[str] = ()) -> None:
        text = io.StringIO()
        writer = csv.DictWriter(text, header or list(dict.fromkeys(k for r in rows for k in r)))
        writer.writeheader()
        writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
        # Without the mark, Excel reads UTF-8 as the system's own encoding.
        self._write(f"{name}.csv", text.getvalue().encode("utf-8-sig"))

    @contextmanager
    def plot(self, name: str, title: str, x: str, y: str) -> Iterator[Axes]:
        figure = Figure(figsize=(7, 4.4), layout="constrained")
        axes = figure.add_subplot(title=title, xlabel=x, ylabel=y, axisbelow=True)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="0.92")
        yield axes
        if axes.get_legend_handles_labels()[0]:
            axes.legend(frameon=False)
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=130)
        self._write(f"{name}.png", image.getvalue())

    def _write(self, name: str, data: bytes) -> None:
        with self._writing():
            write_private(self.path / name, data)
        self.written.append(name)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ToolError(f"Results can't be saved in {self.path}: {error.strerror}.") from error


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    if isinstance(value, int):
        return str(value)
    return "" if np.isnan(value) else f"{value:.5g}"
