import numpy as np

from privacy_guard.lab.studies.mlp import Networks, Settings, TopTags

PROBABILITIES = np.random.default_rng(0).random((60, 12))


def test_the_sparse_network_equals_a_dense_one_on_zeroed_rows():
    networks = Networks(12, [3, 4])
    kept = PROBABILITIES * (np.sort(PROBABILITIES)[:, [-5]] <= PROBABILITIES)
    for seed, found in enumerate(networks.logits(TopTags.of(PROBABILITIES, 5))):
        layers = [[part[seed].detach().numpy() for part in layer] for layer in networks.layers]
        assert [weights.shape for weights, _ in layers] == [(12, 128), (128, 32), (32, 1)]
        x = kept
        for weights, bias in layers:
            x = np.maximum(x, 0) @ weights + bias
        np.testing.assert_allclose(found, x[:, 0], atol=1e-5)


def test_a_network_learns_the_same_alone_as_beside_others():
    tags, private = TopTags.of(PROBABILITIES, 12), PROBABILITIES[:, 0] > 0.5
    settings = Settings(0.01, 0.01, epochs=15, batch=20, balanced=True)
    alone, together = (
        Networks(12, s).fit(tags, private, settings).logits(tags) for s in ([7], [1, 7])
    )
    np.testing.assert_allclose(alone[0], together[1], atol=0.02)
    assert not np.allclose(together[0], together[1], atol=0.02)
    assert np.mean((together >= 0) == private) > 0.9
