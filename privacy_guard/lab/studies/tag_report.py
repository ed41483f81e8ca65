"""The tag study's tables and plots."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from privacy_guard.lab.studies.output import Folder, Row, spread, summary
from privacy_guard.lab.studies.tag_study import KINDS, Results, f1_macro
from privacy_guard.lab.studies.tagging import CONCRETE_FROM, RatedTagging

# The ranges of k that the paper draws its conclusions from.
_RANGES = ((1, 5), (3, 6), (1, 10), (13, 25))
_RIVALS = (("abstract", "concrete"), ("combined", "concrete"), ("combined", "abstract"))
_NAMED_TAGS = 6


def report(tagging: RatedTagging, results: Results, folder: Folder) -> None:
    counts = {case: np.array(folds) for case, folds in results.outcomes.items() if np.any(folds)}
    _scores(counts, folder)
    _leads(counts, folder)
    _relevance(tagging, results, folder)
    _pairs(results, folder)


def _scores(counts: dict[tuple[str, int], np.ndarray], folder: Folder) -> None:
    """A seed's score is over the held-out images of all folds together."""
    scores = {case: f1_macro(folds.sum(axis=0)) for case, folds in counts.items()}
    rows: list[Row] = [
        {"tags": kind, "k": k, "images": int(counts[kind, k][:, 0].sum())}
        | summary("f1_macro", by_seed)
        for (kind, k), by_seed in scores.items()
    ]
    folder.table("f1", rows)
    title = "F1-macro, with the standard deviation over seeds"
    with folder.plot("f1", title, "Tags for each image (k)", "F1-macro (%)") as axes:
        for kind, marker in zip(KINDS, "os^", strict=True):
            ks = [k for its_kind, k in scores if its_kind == kind]
            means, spreads = np.array(
                [(scores[kind, k].mean(), spread(scores[kind, k])) for k in ks]
            ).T
            axes.plot(ks, means, marker=marker, markersize=4, label=kind)
            axes.fill_between(ks, means - spreads, means + spreads, alpha=0.15)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _leads(counts: dict[tuple[str, int], np.ndarray], folder: Folder) -> None:
    rows: list[Row] = []
    for low, high in _RANGES:
        ks = [k for kind, k in counts if kind == KINDS[0] and low <= k <= high]
        for kind, rival in _RIVALS if ks else ():
            ours, theirs = (np.array([counts[name, k] for k in ks]) for name in (kind, rival))
            by_seed = (f1_macro(ours.sum(axis=1)) - f1_macro(theirs.sum(axis=1))).mean(axis=0)
            by_fold = (f1_macro(ours) - f1_macro(theirs)).mean(axis=(0, 2))
            rows.append(
                {"tags": kind, "against": rival, "from_k": min(ks), "to_k": max(ks)}
                | {"lead": by_seed.mean(), "sd_seeds": spread(by_seed), "sd_folds": spread(by_fold)}
            )
    folder.table("leads", rows)


def _relevance(tagging: RatedTagging, results: Results, folder: Folder) -> None:
    relevance, ratings = np.mean(results.relevance, axis=0), tagging.ratings
    ranked = np.argsort(-relevance, kind="stable")
    rows: list[Row] = [
        {
            "tag": tagging.words[word],
            "kind": KINDS[int(tagging.concrete[word])],
            "concreteness": "" if ratings is None else ratings[word],
            "chi2": relevance[word],
        }
        for word in ranked
    ]
    folder.table("chi2", rows)
    across = "Concreteness" if ratings is not None else "Spread at random within each kind"
    if ratings is None:
        ratings = tagging.concrete + np.random.default_rng(0).uniform(-0.4, 0.4, len(ranked))
    with folder.plot("chi2", "How much each tag says about privacy", across, "χ²") as axes:
        for side, (kind, marker) in enumerate(zip(KINDS, "os", strict=False)):
            words = tagging.concrete == side
            axes.scatter(ratings[words], relevance[words], 9, marker=marker, alpha=0.5, label=kind)
        for word in ranked[:_NAMED_TAGS]:
            place = (ratings[word], relevance[word])
            axes.text(*place, f"{tagging.words[word]} ", size=8, ha="right", parse_math=False)
        if tagging.ratings is None:
            axes.set_xticks([])
        else:
            axes.axvline(CONCRETE_FROM, color="0.6", linewidth=1)


def _pairs(results: Results, folder: Folder) -> None:
    seen = defaultdict(list)
    for pair in (pair for fold in results.pairs for pair in fold):
        seen[pair.abstract, pair.concrete].append((pair.jaccard, pair.images))
    rows: list[tuple[Any, ...]] = [
        (*words, len(found), *np.mean(found, axis=0).tolist()) for words, found in seen.items()
    ]
    rows.sort(key=lambda row: (-row[2], -row[3]))
    header = ("abstract", "concrete", "folds", "jaccard", "images")
    folder.table("pairs", [dict(zip(header, row, strict=True)) for row in rows], header)
    by_fold = zip(results.pairs, results.settings, strict=True)
    folder.table("folds", [{"strong_pairs": len(p), **asdict(s)} for p, s in by_fold])
