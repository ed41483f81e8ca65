from dataclasses import replace

import pytest

from privacy_guard.networks.prepare import prepare
from privacy_guard.networks.probe import Probe
from privacy_guard.networks.runtime import cpu_engine


@pytest.mark.full
def test_a_cpu_that_is_wrong_in_int8_gets_float32(backbones, tmp_path, monkeypatch):
    siglip = replace(backbones["siglip2"], folder=tmp_path)
    siglip.weights.symlink_to(backbones["siglip2"].weights)
    tried, passes = [], Probe.passes

    def refuse_both_int8_models(probe, engine, min_cosine):
        tried.append(passes(probe, engine, min_cosine))
        return tried[-1] and len(tried) > 2

    monkeypatch.setattr(Probe, "passes", refuse_both_int8_models)
    prepare(siglip, tmp_path)
    assert tried[1:] == [True, True]  # The 7-bit model would have been right, too.
    assert siglip.prepared.stat().st_size > 300e6
    assert cpu_engine(siglip)
