"""Fit the three parts of a classifier: the UDF verdict, the categories and the tag model."""

import numpy as np
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_limits

from privacy_guard.arrays import Floats
from privacy_guard.classifier.categories import Categories
from privacy_guard.classifier.cues import load_cues
from privacy_guard.classifier.encoding import Linear, unit_rows
from privacy_guard.classifier.model import Model
from privacy_guard.classifier.presence import Presence
from privacy_guard.classifier.tags import Tagger
from privacy_guard.classifier.udf import UDFClassifier
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER, load_vocabulary
from privacy_guard.lab.training.dataset import Dataset
from privacy_guard.lab.training.folds import require_trainable
from privacy_guard.lab.training.recipes import Recipe

TAGS_OF_A_KIND = 1000
MIN_CATEGORY_EXAMPLES = 5

_RARITY_POWER = 0.3
_CLEARLY_PRIVATE_WEIGHT = 1.5

# A label names only the main category, so a photo labelled `children` may well be a portrait too.
# For each category: the labels whose photos are no evidence against it, and are left out.
_MAY_HIDE_IN = {
    "portrait": ["children", "social", "body", "embarrassing", "beliefs", "health"],
    "social": ["children", "embarrassing", "beliefs"],
    "home": ["children", "social", "portrait", "body", "embarrassing"],
    "body": ["children"],
    "embarrassing": ["social"],
    "beliefs": ["social"],
    "text": ["identity", "money"],
}


def fit(data: Dataset, recipe: Recipe) -> Model:
    require_trainable(data.examples, recipe.clusters)
    # Fitting is many small products, in which further threads mostly wait for each other. On two
    # cores they doubled its time, and beside other programs made it eight times as long.
    with threadpool_limits(1, "blas"):
        return _fit(data, recipe)


def _fit(data: Dataset, recipe: Recipe) -> Model:
    layers = [data.features[layer] for layer in recipe.layers]
    cues = load_cues() if recipe.cues else None
    stacked = np.hstack([*layers, *([cues.encode(data.features[EMBEDDING_LAYER])] if cues else [])])
    udf = UDFClassifier(
        n_clusters=recipe.clusters,
        layer_widths=[layer.shape[1] for layer in layers],
        centred=recipe.centred,
        passthrough=cues.topics.shape[1] if cues else 0,
        random_state=recipe.seed,
    ).fit(stacked, data.private, _emphasis(data) if recipe.emphasis else None)

    embeddings = unit_rows(data.features[EMBEDDING_LAYER])
    categories = _fit_categories(embeddings, data)
    tagger = _fit_tagger(embeddings, categories, udf.decision_function(stacked))
    codebooks = dict(zip(recipe.layers, udf.encoder_.codebooks_, strict=True))
    return Model(codebooks, udf.linear_, categories, tagger, cues)


def _emphasis(data: Dataset) -> Floats:
    """Photos of people outnumber homes and documents ten to one, and would drown them."""
    kinds = np.where(data.private, data.categories, "public")
    _, category, counts = np.unique(kinds, return_inverse=True, return_counts=True)
    rarity = np.maximum(counts[category], MIN_CATEGORY_EXAMPLES) ** -_RARITY_POWER
    clarity = np.where(data.scores == 3, _CLEARLY_PRIVATE_WEIGHT, 1)
    emphasis: Floats = np.where(data.private, rarity * clarity, 1)
    return emphasis


def _fit_categories(embeddings: Floats, data: Dataset) -> Categories:
    labels = data.categories
    names, weights, biases = [], [], []
    for name in sorted(set(labels.tolist()) - {""}):
        members = labels == name
        unsure = data.private & np.isin(labels, ["", *_MAY_HIDE_IN.get(name, [])])
        if min(members.sum(), (~members & ~unsure).sum()) < MIN_CATEGORY_EXAMPLES:
            continue
        regression = LogisticRegression(alpha=0.1, class_weight="balanced", max_iter=1000)
        regression.fit(embeddings[~unsure], members[~unsure])
        names.append(name)
        weights.append(regression.coef_[0])
        biases.append(regression.intercept_[0])
    matrix = np.reshape(weights, (len(names), embeddings.shape[1])).T
    return Categories(tuple(names), Linear(matrix, np.array(biases)))


def _fit_tagger(embeddings: Floats, categories: Categories, udf_logits: Floats) -> Tagger:
    """The tag model learns the classifier's answers, not the labels: it explains the classifier."""
    vocabulary = load_vocabulary()
    presence = Presence(vocabulary, categories.names)
    present = np.array(list(map(presence, embeddings, categories.scores(embeddings), strict=True)))

    relevance = np.nan_to_num(chi2(present, udf_logits >= 0)[0])
    ranked = np.argsort(-relevance, kind="stable")
    concrete = np.array([word.concrete for word in vocabulary.words])[ranked]
    chosen = np.concatenate([ranked[concrete][:TAGS_OF_A_KIND], ranked[~concrete][:TAGS_OF_A_KIND]])

    # Strong shrinkage keeps words that go together from cancelling each other with opposite signs.
    # A weight is the word's own part plus a part shared by words of like meaning, so that "bank
    # card" gets a sensible one although hardly any training photo shows it.
    columns, meanings = present[:, chosen], presence.meanings[chosen]
    ridge = Ridge(alpha=len(present) / 60).fit(np.hstack([columns, columns @ meanings]), udf_logits)
    own, shared = np.split(ridge.coef_, [len(chosen)])
    weights = np.zeros(len(vocabulary.words))
    weights[chosen] = own + meanings @ shared
    return Tagger(vocabulary, presence, Linear(weights, np.asarray(ridge.intercept_)))
