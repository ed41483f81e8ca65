import numpy as np
import pytest

from privacy_guard.checking.lookahead import Lookahead
from privacy_guard.device import Device
from privacy_guard.errors import UnreadableError
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.networks.runtime import Runtime, cpu_engine
from tests import pictures


@pytest.fixture(scope="module")
def engine(backbones):
    return cpu_engine(backbones["siglip2"])


@pytest.fixture
def batches():
    return []


@pytest.fixture
def lookahead(backbones, engine, batches):
    def counting(pixels):
        batches.append(len(pixels))
        return engine(pixels)

    return Lookahead(Runtime([backbones["siglip2"]], Device.CUDA, lambda backbone: counting))


def opened_by(lookahead, path, upcoming=()):
    source = Source("file", path)
    return lookahead.open(open_medium(source), source, upcoming)


def foresee(lookahead, *paths):
    """Let the files be decoded ahead, without running the network."""
    with pytest.raises(UnreadableError):
        opened_by(lookahead, b"GIF89a", paths)
    for future in lookahead._ahead.values():
        future.result()


def test_files_in_one_batch_get_their_own_features(
    lookahead, engine, batches, public_photo, private_photo, tmp_path
):
    broken = tmp_path / "broken.jpg"
    broken.write_bytes(public_photo.read_bytes()[:900])
    foresee(lookahead, public_photo, broken, private_photo)
    first = opened_by(lookahead, public_photo, [broken, private_photo])
    with pytest.raises(UnreadableError, match="damaged"):
        opened_by(lookahead, broken, [private_photo])
    last = opened_by(lookahead, private_photo)
    assert batches == [2]
    for opened in (first, last):
        alone = engine(opened.inputs)
        assert all(np.array_equal(opened.features[layer], alone[layer]) for layer in alone)


def test_a_file_that_changed_after_it_was_decoded_is_decoded_again(lookahead, public_photo):
    foresee(lookahead, public_photo)
    pictures.save(pictures.passport(), public_photo)
    assert opened_by(lookahead, public_photo).medium.views()[0].size == pictures.passport().size
