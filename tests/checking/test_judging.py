"""Parts and turns in the verdict, with the real network."""

import numpy as np
import pytest
from PIL import Image, ImageOps

from privacy_guard.checking import judging
from privacy_guard.checking.judging import doubting, judge
from privacy_guard.classifier.storage import load_model
from privacy_guard.device import Device
from privacy_guard.media.medium import Part, network_input
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.networks.runtime import Runtime
from privacy_guard.report import WHOLE, Box
from tests import pictures
from tests.findings import drawn

LAST_TILE = Box(2 / 3, 0.5, 1, 1)


@pytest.fixture(scope="module")
def runtime(backbones):
    return Runtime([backbones["siglip2"]], Device.CPU)


@pytest.fixture
def judged(runtime):
    """Gives the judgement of some frames, and the number of further passes that it took."""

    def run(first, *others, format_name="PNG"):
        data = pictures.encode(first, format_name, save_all=True, append_images=others)
        views, passes = open_medium(Source("a", data)).views(), []
        features = runtime(np.stack([network_input(view.picture) for view in views]))

        def network(pixels):
            passes.append(pixels)
            return runtime(pixels)

        return judge(views, features, load_model("default"), network), len(passes)

    return run


def collage(last, gap=10):
    flower, temple = pictures.flower(), pictures.temple()
    picture = Image.new("RGB", (1260, 560), "white")
    for place, photo in enumerate([flower, temple, flower, temple, flower, last]):
        tile = ImageOps.fit(photo, (420 - 2 * gap, 280 - 2 * gap))
        picture.paste(tile, (place % 3 * 420 + gap, place // 3 * 280 + gap))
    return picture


@pytest.mark.parametrize("photo", [pictures.flower, pictures.temple])
def test_an_ordinary_photo_costs_no_further_pass(judged, photo):
    judgement, passes = judged(photo())
    assert (passes, judgement.seen[0].parts) == (0, [Part(WHOLE)])


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_photo_is_set_upright(judged, turns):
    judgement, _ = judged(pictures.temple().rotate(-90 * turns, expand=True))
    assert judgement.part == judgement.seen[0].parts[0] == Part(WHOLE, turns)


def test_a_private_tile_gives_the_verdict(judged):
    judgement, _ = judged(collage(pictures.passport()))
    assert judgement.assessment.private
    assert judgement.part.box.share_in(LAST_TILE) > 0.9
    assert judgement.categories["identity"] >= 0.5
    assert judgement.seen[0].parts[0] == Part(WHOLE)


def test_harmless_tiles_stay_harmless(judged):
    judgement, _ = judged(collage(pictures.temple()))
    assert not judgement.assessment.private
    assert not judgement.concepts
    assert judgement.is_complete


def test_a_concept_in_a_part_has_its_box(judged):
    judgement, _ = judged(collage(drawn.on_a_photo(drawn.bank_card())))
    [finding] = [each for each in judgement.concepts if each.box]
    assert finding.detail.code == "bank_card"
    assert finding.box.share_in(LAST_TILE) > 0.9


@pytest.mark.parametrize("format_name", ["TIFF", "PNG"], ids=["pages", "moments"])
def test_the_parts_of_a_file_are_bounded_and_shared_out(judged, monkeypatch, format_name):
    monkeypatch.setattr(judging, "MOST_PARTS", 4)
    frames = collage(pictures.temple()), collage(pictures.flower())
    judgement, _ = judged(*frames, format_name=format_name)
    assert [len(each.parts) for each in judgement.seen] == [3, 3]
    assert not judgement.is_complete


def test_each_further_part_lowers_the_score(runtime):
    features, model = runtime(network_input(pictures.flower())), load_model("default")
    none, one, three, nine = (doubting(model, n).scores(features)[0] for n in (0, 1, 3, 9))
    assert none == one > three == model.scores(features)[0] > nine
