"""The experiments of "Unsupervised Deep Features for Privacy Image Classification"."""

import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import partial
from itertools import combinations

import numpy as np
from sklearn.base import clone
from sklearn.metrics import accuracy_score, balanced_accuracy_score, f1_score
from threadpoolctl import threadpool_limits

from privacy_guard.arrays import Flags, Floats
from privacy_guard.classifier.encoding import initial_features
from privacy_guard.classifier.udf import UDFEncoder, search_regression
from privacy_guard.lab.studies.output import Folder, OnStep, Row, fingerprint, summary
from privacy_guard.lab.training.dataset import Dataset

SWEPT_LAYER = "47"
SWEEP = range(100, 501, 50)

_PREDICTIONS_TIMED = 20

Run = dict[str, float]


@dataclass(frozen=True)
class Trial:
    layers: tuple[str, ...]
    clusters: int = 0
    """0 leaves the initial features (IDF) unencoded."""


@dataclass(frozen=True)
class Plan:
    layers: Sequence[str]
    clusters: int
    sweep: Sequence[int]
    backbones: Sequence[str]
    """Names of further features, which are only compared plain."""

    @property
    def rivals(self) -> list[Trial]:
        """The other backbones, then ResNet-50 plain and the paper's method."""
        others = [Trial((name,)) for name in self.backbones]
        ours = [Trial(("avg_pool",)), Trial((SWEPT_LAYER, "avg_pool"), self.clusters)]
        return [*others, *ours] if others else []

    @property
    def fusions(self) -> list[Trial]:
        return [Trial(pair, self.clusters) for pair in combinations(self.layers, 2)]

    @property
    def trials(self) -> list[Trial]:
        plain = [Trial((name,)) for name in self.layers]
        encoded = [Trial((layer,), self.clusters) for layer in self.layers]
        swept = [Trial((SWEPT_LAYER,), k) for k in self.sweep]
        return list(dict.fromkeys([*plain, *encoded, *swept, *self.fusions, *self.rivals]))


def run_trials(
    data: Dataset,
    folds: Sequence[Flags],
    seeds: Sequence[int],
    trials: Sequence[Trial],
    folder: Folder,
    on_step: OnStep,
) -> dict[Trial, list[Run]]:
    """One run of each trial for each seed and fold, in the same order for all, so they pair up."""
    runs: dict[Trial, list[Run]] = {trial: [] for trial in trials}
    prints = {layer: fingerprint(values) for layer, values in data.features.items()}
    splits = [(seed, held_out) for seed in seeds for held_out in folds]
    with threadpool_limits(1, "blas"):  # As in training: more threads only slow it.
        for position, (seed, held_out) in enumerate(splits):
            split = _Split(data, held_out, seed)
            labels = fingerprint(data.private, held_out)
            for done, trial in enumerate(trials, position * len(trials)):
                on_step(done, len(splits) * len(trials))
                key = [labels, seed, *astuple(trial), *(prints[layer] for layer in trial.layers)]
                runs[trial].append(folder.step(key, partial(split.run, trial)))
    return runs


class _Split:
    """One training set. Each of its codebooks is fitted once, and serves every fusion."""

    def __init__(self, data: Dataset, held_out: Flags, seed: int) -> None:
        self._data, self._held_out, self._seed = data, held_out, seed
        self._encoded: dict[tuple[str, int], Floats] = {}

    def run(self, trial: Trial) -> Run:
        rows = np.hstack([self._features(layer, trial.clusters) for layer in trial.layers])
        train, test = rows[~self._held_out], rows[self._held_out]
        labels, truth = self._data.private[~self._held_out], self._data.private[self._held_out]
        searched = search_regression(train, labels, random_state=self._seed)
        started = time.process_time()
        regression = clone(searched).fit(train, labels)
        fitted = time.process_time()
        for _ in range(_PREDICTIONS_TIMED):
            called = regression.predict(test)
        predicting = (time.process_time() - fitted) / _PREDICTIONS_TIMED
        return {
            "size": rows.shape[1],
            "accuracy": 100 * accuracy_score(truth, called),
            "balanced_accuracy": 100 * balanced_accuracy_score(truth, called),
            "f1_macro": 100 * f1_score(truth, called, average="macro"),
            "fit_ms": 1000 * (fitted - started),
            "predict_ms": 1000 * predicting,
        }

    def _features(self, layer: str, clusters: int) -> Floats:
        values = self._data.features[layer]
        if not clusters:
            return initial_features(values.astype(float))
        if (layer, clusters) not in self._encoded:
            encoder = UDFEncoder(clusters, random_state=self._seed).fit(values[~self._held_out])
            self._encoded[layer, clusters] = encoder.transform(values)
        return self._encoded[layer, clusters]


def report(plan: Plan, runs: dict[Trial, list[Run]], folder: Folder) -> None:
    def accuracy(trial: Trial) -> Floats:
        return np.array([run["accuracy"] for run in runs[trial]])

    def row(trial: Trial, against: Trial | None = None) -> Row:
        cells: dict[str, str | float] = {
            "features": " + ".join(trial.layers),
            "method": "UDF" if trial.clusters else "IDF",
            "k": trial.clusters or "",
            "size": runs[trial][0]["size"],
        }
        for name in ("accuracy", "balanced_accuracy", "f1_macro", "fit_ms", "predict_ms"):
            cells |= summary(name, [run[name] for run in runs[trial]])
        return cells | (summary("gain", accuracy(trial) - accuracy(against)) if against else {})

    def better_half(fusion: Trial) -> Trial:
        halves = [Trial((layer,), fusion.clusters) for layer in fusion.layers]
        return max(halves, key=lambda half: accuracy(half).mean())

    if plan.layers:
        plain = [row(Trial((layer,))) for layer in plan.layers]
        encoded = [row(Trial((layer,), plan.clusters), Trial((layer,))) for layer in plan.layers]
        folder.table("layers", [*plain, *encoded])
        _dots(folder, "layers", "IDF against UDF", {"IDF": plain, "UDF": encoded})
        title = "Fitting the classifier, for one value of C"
        _dots(folder, "times", title, {"IDF": plain, "UDF": encoded}, "fit_ms", "Processor ms")
        fused = [row(fusion, better_half(fusion)) for fusion in plan.fusions]
        folder.table("fusion", fused)
        _dots(folder, "fusion", "UDF of two layers", {"": fused})
    if plan.sweep:
        swept = [row(Trial((SWEPT_LAYER,), k)) for k in plan.sweep]
        folder.table("sweep", swept)
        with folder.plot("sweep", f"UDF of layer {SWEPT_LAYER}", "k", "Accuracy (%)") as axes:
            means, spreads = _columns(swept, "accuracy")
            axes.errorbar(list(plan.sweep), means, spreads, fmt="o-", capsize=3)
    if plan.rivals:
        rivals = [row(trial, plan.rivals[-1]) for trial in plan.rivals]
        folder.table("backbones", rivals)
        _dots(folder, "backbones", "Other backbones, plain, against ResNet-50", {"": rivals})


def _columns(rows: Sequence[Row], name: str) -> tuple[Floats, Floats]:
    return np.array([row[name] for row in rows]), np.array([row[f"{name}_sd"] for row in rows])


def _dots(
    folder: Folder,
    name: str,
    title: str,
    series: dict[str, list[Row]],
    column: str = "accuracy",
    unit: str = "Accuracy (%)",
) -> None:
    with folder.plot(name, title, f"{unit}, mean and standard deviation", "") as axes:
        for position, (label, rows) in enumerate(series.items()):
            means, spreads = _columns(rows, column)
            heights = np.arange(len(rows)) + 0.2 * (position - (len(series) - 1) / 2)
            axes.errorbar(means, heights, xerr=spreads, fmt="os"[position], capsize=3, label=label)
        axes.set_yticks(range(len(rows)), [str(row["features"]) for row in rows], parse_math=False)
        axes.invert_yaxis()
