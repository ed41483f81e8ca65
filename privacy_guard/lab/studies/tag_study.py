"""The experiments of "The impact of abstract and object tags on image privacy classification"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np
import optuna
from sklearn.feature_selection import chi2
from sklearn.model_selection import train_test_split

from privacy_guard.arrays import Flags, Floats
from privacy_guard.errors import ToolError
from privacy_guard.lab.studies.mlp import Networks, Settings, TopTags
from privacy_guard.lab.studies.output import Folder, OnStep, fingerprint
from privacy_guard.lab.studies.tagging import MOST_TAGS, RatedTagging

KINDS = ("abstract", "concrete", "combined")
SELECTED = 1000
TUNED_AT = 14
STRONG_JACCARD = 0.5

_VALIDATION_SHARE = 0.25
_FEWEST_OF_A_CLASS = 4


@dataclass(frozen=True)
class Plan:
    ks: Sequence[int]
    seeds: Sequence[int]
    trials: int


@dataclass(frozen=True)
class Pair:
    abstract: str
    concrete: str
    jaccard: float
    images: int


@dataclass(frozen=True)
class Results:
    """Each list has one entry for each fold."""

    outcomes: dict[tuple[str, int], list[Any]]
    """By kind and k. An entry is (seeds, 4), as `outcomes` counts them."""
    settings: list[Settings]
    pairs: list[list[Pair]]
    relevance: list[Floats]


def outcomes(truth: Flags, called: Flags) -> np.ndarray:
    """For each row of `called`: true public, false private, false public and true private."""
    return np.array([np.bincount(2 * truth + row, minlength=4) for row in called])


def f1_macro(counts: np.ndarray) -> Floats:
    """In percent, from `outcomes` along the last axis."""
    right, wrong = counts[..., [0, 3]], counts[..., [1, 2]].sum(axis=-1, keepdims=True)
    return np.asarray(100 * (2 * right / np.maximum(2 * right + wrong, 1)).mean(axis=-1))


class Selection:
    """Each kind's tags with the highest χ² on the training images, and each image's best."""

    def __init__(self, tagging: RatedTagging, private: Flags, train: Flags) -> None:
        self._tagging, self.private, self.train = tagging, private, train
        self.relevance = np.nan_to_num(chi2(tagging.probabilities[train], private[train])[0])
        ranked = np.argsort(-self.relevance, kind="stable")
        concrete = tagging.concrete[ranked]
        kinds = (ranked[~concrete], ranked[concrete], ranked)
        self.chosen = {kind: words[:SELECTED] for kind, words in zip(KINDS, kinds, strict=True)}

    @cached_property
    def top(self) -> dict[str, TopTags]:
        probabilities = self._tagging.probabilities
        return {k: TopTags.of(probabilities[:, w], MOST_TAGS) for k, w in self.chosen.items()}

    @cached_property
    def depth(self) -> np.ndarray:
        """The highest k at which each image has k tags of every kind."""
        return np.asarray(np.min([(t.values > 0).sum(axis=1) for t in self.top.values()], axis=0))

    def test(
        self, kind: str, k: int, held_out: Flags, settings: Settings, seeds: Sequence[int]
    ) -> Any:
        train, test = self.train & (self.depth >= k), held_out & (self.depth >= k)
        if not test.any() or len(set(self.private[train])) < 2:
            return [[0] * 4 for _ in seeds]
        top = self.top[kind]
        networks = Networks(top.width, seeds).fit(top.cut(train, k), self.private[train], settings)
        return outcomes(self.private[test], networks.logits(top.cut(test, k)) >= 0).tolist()

    def strong_pairs(self) -> list[Pair]:
        rows = self.train & (self.depth >= MOST_TAGS)
        abstract, concrete = (self._present(kind, rows) for kind in KINDS[:2])
        both = abstract.T @ concrete
        jaccard = both / np.maximum(abstract.sum(axis=0)[:, None] + concrete.sum(axis=0) - both, 1)
        first, second = ([self._tagging.words[w] for w in self.chosen[k]] for k in KINDS[:2])
        return [
            Pair(first[a], second[c], float(jaccard[a, c]), int(both[a, c]))
            for a, c in np.argwhere(jaccard > STRONG_JACCARD)
        ]

    def _present(self, kind: str, rows: Flags) -> Floats:
        present = np.zeros((rows.sum(), self.top[kind].width), np.float32)
        np.put_along_axis(present, self.top[kind].columns[rows], 1, axis=1)
        return present


def tune(tagging: RatedTagging, private: Flags, train: Flags, trials: int, seed: int) -> Any:
    """The best settings for combined tags, judged on a part of the training images."""
    rows = np.flatnonzero(train)
    if np.bincount(private[rows], minlength=2).min() < _FEWEST_OF_A_CLASS:
        raise ToolError(f"Tuning needs {_FEWEST_OF_A_CLASS} training images of each class.")
    _, aside = train_test_split(
        rows, test_size=_VALIDATION_SHARE, stratify=private[rows], random_state=seed
    )
    validation = np.isin(np.arange(len(train)), aside)
    selection = Selection(tagging, private, train & ~validation)
    # A tagger that gives few tags would leave no image to tune on at the paper's k.
    k = int(np.clip(np.median(selection.depth[train]), 1, TUNED_AT))

    def objective(trial: optuna.Trial) -> float:
        settings = Settings(
            trial.suggest_float("learning_rate", 1e-3, 3e-2, log=True),
            trial.suggest_float("weight_decay", 1e-3, 3, log=True),
            trial.suggest_int("epochs", 2, 16, log=True),
            trial.suggest_categorical("batch", [128, 256]),
            trial.suggest_categorical("balanced", [False, True]),
        )
        counts = selection.test("combined", k, validation, settings, [seed])
        return float(f1_macro(np.array(counts))[0])

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    search = optuna.create_study(
        direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed)
    )
    search.optimize(objective, n_trials=trials)
    return asdict(Settings(**search.best_params))


def run(
    tagging: RatedTagging,
    private: Flags,
    folds: Sequence[Flags],
    plan: Plan,
    folder: Folder,
    on_step: OnStep,
) -> Results:
    results = Results(defaultdict(list), [], [], [])
    cases, seeds = list(product(KINDS, plan.ks)), list(plan.seeds)
    for position, held_out in enumerate(folds):
        data = fingerprint(tagging.probabilities, tagging.concrete, private, held_out)
        tuning = partial(tune, tagging, private, ~held_out, plan.trials, seeds[0])
        settings = Settings(**folder.step([data, plan.trials, seeds[0]], tuning))
        selection = Selection(tagging, private, ~held_out)
        for done, (kind, k) in enumerate(cases, position * len(cases)):
            on_step(done, len(folds) * len(cases))
            testing = partial(selection.test, kind, k, held_out, settings, seeds)
            key = [data, kind, k, astuple(settings), seeds]
            results.outcomes[kind, k].append(folder.step(key, testing))
        results.settings.append(settings)
        results.pairs.append(selection.strong_pairs())
        results.relevance.append(selection.relevance)
    if not np.any(list(results.outcomes.values())):
        raise ToolError(f"Too few images have {min(plan.ks)} or more tags of each kind.")
    return results
