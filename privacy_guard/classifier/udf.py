"""UDF as scikit-learn estimators."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import Codebook, Linear, fuse, initial_features, sigmoid

PAPER_CS = (1, 2, 5, 10, 20, 50)

_SEARCH_FOLDS = 5

# It is the paper's solver. Fits run in threads, where a filter can't be set for one call alone.
warnings.filterwarnings("ignore", "The solver 'liblinear' was deprecated", FutureWarning)


def search_regression(
    rows: Floats,
    labels: Any,
    Cs: Sequence[float] = PAPER_CS,
    random_state: int | None = None,
    emphasis: Floats | None = None,
) -> LogisticRegression:
    """The paper's classifier, fitted with the C that does best inside these rows."""
    weights = np.ones(len(rows)) if emphasis is None else emphasis.astype(float)
    for side in np.unique(labels):
        weights[labels == side] /= weights[labels == side].mean()
    folds = min(_SEARCH_FOLDS, int(np.unique(labels, return_counts=True)[1].min()))
    if folds < 2:
        return _regression(Cs[0], rows, labels, weights)
    split = StratifiedKFold(folds, shuffle=True, random_state=random_state)
    accuracy = np.zeros(len(Cs))
    for train, test in split.split(rows, labels):
        # Each fit goes on from the last one, which liblinear can't: the search is much quicker.
        quick = LogisticRegression(class_weight="balanced", warm_start=True, max_iter=1000)
        known, unknown = rows[train].astype(np.float32), rows[test]
        lesson = labels[train], weights[train]
        for position, C in enumerate(Cs):
            called = quick.set_params(alpha=1 / C).fit(known, *lesson).predict(unknown)
            accuracy[position] += np.mean(
                [np.mean(called[labels[test] == side] == side) for side in quick.classes_]
            )
    return _regression(Cs[int(accuracy.argmax())], rows, labels, weights)


def _regression(C: float, rows: Floats, labels: Any, weights: Floats) -> LogisticRegression:
    regression = LogisticRegression(
        alpha=1 / C, solver="liblinear", class_weight="balanced", random_state=0
    )
    return regression.fit(rows, labels, weights)


class UDFEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Triangle encoding of one or more layers against k-means codebooks.

    X holds the layers side by side, (n, sum of widths); the output is (n, layers × n_clusters).

    Parameters
    ----------
    n_clusters : k, the number of centroids for each layer.
    layer_widths : the number of columns in each layer. None means one layer.
    centred : the positions of the layers to centre on their training mean.
    passthrough : the number of columns after the last layer, which join the output as they are.
    random_state : seeds k-means.
    """

    def __init__(
        self,
        n_clusters: int = 250,
        layer_widths: Sequence[int] | None = None,
        centred: Sequence[int] = (),
        passthrough: int = 0,
        random_state: int | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.layer_widths = layer_widths
        self.centred = centred
        self.passthrough = passthrough
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(self, X, dtype=np.float64)
        self.codebooks_ = []
        for position, layer in enumerate(self._layers(X)):
            offset = layer.mean(axis=0) if position in self.centred else np.zeros(layer.shape[1])
            kmeans = KMeans(self.n_clusters, n_init=1, random_state=self.random_state)
            kmeans.fit(initial_features(layer - offset))
            self.codebooks_.append(Codebook(offset, kmeans.cluster_centers_))
        return self

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        as_they_are = X[:, X.shape[1] - self.passthrough :]
        return np.hstack([fuse(self.codebooks_, self._layers(X)), as_they_are])

    def _layers(self, X: Floats) -> list[Floats]:
        X = X[:, : X.shape[1] - self.passthrough]
        widths = self.layer_widths or [X.shape[1]]
        if sum(widths) != X.shape[1]:
            raise ValueError(f"layer_widths add up to {sum(widths)}; X has {X.shape[1]} columns.")
        return np.split(X, np.cumsum(widths)[:-1], axis=1)


class UDFClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`UDFEncoder`, then L2 logistic regression with balanced classes. For two classes only.

    Parameters
    ----------
    n_clusters, layer_widths, centred, passthrough, random_state : as for `UDFEncoder`.
    Cs : the values of C to try, by cross-validation inside the training data.
    """

    def __init__(
        self,
        n_clusters: int = 250,
        layer_widths: Sequence[int] | None = None,
        centred: Sequence[int] = (),
        passthrough: int = 0,
        Cs: Sequence[float] = PAPER_CS,
        random_state: int | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.layer_widths = layer_widths
        self.centred = centred
        self.passthrough = passthrough
        self.Cs = Cs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, emphasis: Floats | None = None) -> Self:
        """`emphasis`, (n,), weighs rows within their class. It does not touch the codebooks."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise ValueError("Only binary classification is supported.")
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Two classes are needed, and the data holds only one class.")

        self.encoder_ = UDFEncoder(
            self.n_clusters, self.layer_widths, self.centred, self.passthrough, self.random_state
        )
        encoded = self.encoder_.fit_transform(X)
        regression = search_regression(encoded, codes, self.Cs, self.random_state, emphasis)
        self.C_ = min(self.Cs, key=lambda C: abs(1 / C - regression.alpha))
        self.linear_ = Linear(regression.coef_[0], regression.intercept_[0])
        return self

    def decision_function(self, X: Any) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self.linear_.logits(self.encoder_.transform(X))

    def predict_proba(self, X: Any) -> Floats:
        positive = sigmoid(self.decision_function(X))
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Any) -> Any:
        positive = self.decision_function(X) >= 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
