"""Apply the user's corrections to similar photos. docs/how-it-decides.md gives the reasons."""

from collections import Counter
from collections.abc import Sequence

from privacy_guard.report import Report, found_in
from privacy_guard.store.corrections import Correction

# Cosines between SigLIP embeddings. Unrelated photos lie near 0.5, and two of one scene above 0.8.
_SAME_SCENE = 0.8
_REACH_PER_CORRECTION = 0.05
_WIDEST = 0.4
_TAUGHT_AFTER = 3

_NEVER_FINE = ("identity", "money")
_NEVER_FINE_FROM = 0.3


def can_be_called_fine(report: Report) -> bool:
    guarded = any(report.categories.get(name, 0) >= _NEVER_FINE_FROM for name in _NEVER_FINE)
    return bool(report.embedding) and not guarded


def _main(categories: dict[str, float]) -> str:
    return max(categories, key=categories.__getitem__, default="")


def learned_warning(report: Report, corrections: Sequence[Correction]) -> bool | None:
    """True to warn, False to keep quiet, None if no correction applies."""
    if not corrections or not report.embedding:
        return None
    import numpy as np  # Most checks have no corrections to compare, and start sooner without it.

    vectors = np.frombuffer(b"".join(c.embedding for c in corrections), "<f2")
    cosines = vectors.reshape(len(corrections), -1).astype(np.float32) @ np.frombuffer(
        report.embedding, "<f2"
    )
    ranked = sorted(zip(cosines.tolist(), corrections, strict=True), key=lambda pair: -pair[0])
    found, may_be_fine = found_in(report.categories), can_be_called_fine(report)

    # If there are corrections of this very scene, the closest one decides.
    for cosine, correction in ranked:
        if cosine >= _SAME_SCENE and correction.warn:
            return True
        if cosine >= _SAME_SCENE and may_be_fine and found <= found_in(correction.categories):
            return False

    # The more photos of a category were corrected, the less alike the next one has to be.
    for warn in (True, False):
        alike = [(cosine, c) for cosine, c in ranked if c.warn == warn]
        taught = Counter(name for _, c in alike for name in found_in(c.categories))
        akin = [cosine for cosine, c in alike if _main(c.categories) == _main(report.categories)]
        reach = max(_SAME_SCENE - _REACH_PER_CORRECTION * (len(akin) - 1), _WIDEST)
        if akin and akin[0] >= reach and found:
            known = [taught[name] >= _TAUGHT_AFTER for name in found]
            if any(known) if warn else all(known) and may_be_fine:
                return warn
    return None
