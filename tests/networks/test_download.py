import hashlib
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load, save

from privacy_guard.errors import GuardError
from privacy_guard.networks.catalog import detector_backbone
from privacy_guard.networks.download import download
from privacy_guard.networks.tensor_runs import without


def smaller(published, unused):
    opening, runs = without(published[8 : 8 + int.from_bytes(published[:8], "little")], unused)
    return opening + b"".join(published[run.start : run.stop] for run in runs)


@given(st.dictionaries(st.text("abx.", min_size=1, max_size=4), st.integers(0, 9)))
def test_the_smaller_file_holds_exactly_the_tensors_in_use(sizes):
    tensors = {name: np.arange(size, dtype="f4") + len(name) for name, size in sizes.items()}
    kept = load(smaller(save(tensors, {"format": "pt"}), ["x"]))
    assert {name: list(values) for name, values in kept.items()} == {
        name: list(values) for name, values in tensors.items() if "x" not in name
    }


@pytest.mark.parametrize("cut_at", [None, 12_000_000, 45_000_000])
def test_unused_tensors_are_never_asked_for_even_after_a_break(hub, tmp_path, monkeypatch, cut_at):
    # The client reads HF_ENDPOINT only once, when it is imported.
    monkeypatch.setattr("huggingface_hub.hf_hub_url", lambda *_, **__: hub.url)
    names = ["box_head", "text_model", "vision_model"]
    tensors = {
        name: np.frombuffer(random.Random(name).randbytes(16_000_000), "u1") for name in names
    }
    published = save(tensors)
    wanted = smaller(published, ["text_model"])
    backbone = replace(
        detector_backbone(tmp_path), size=len(wanted), sha256=hashlib.sha256(wanted).hexdigest()
    )
    backbone.folder.mkdir()
    if cut_at:
        hub.body, hub.cut_at = published, cut_at
        with pytest.raises(GuardError, match="internet connection"):
            download(backbone, lambda done: None)
    hub.body = published
    download(backbone, lambda done: None)
    assert backbone.weights.read_bytes() == wanted
    middle = len(published) // 2
    for _, headers in hub.requests:
        first, last = map(int, headers["Range"][6:].split("-"))
        assert not first <= middle <= last
