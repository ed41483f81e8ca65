import json

import pytest

from privacy_guard.errors import GuardError
from privacy_guard.lab.training.dataset import Example
from privacy_guard.lab.training.labels import read_labels


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content))


def test_vispr_is_private_with_any_attribute_and_keeps_its_split(tmp_path):
    for name, part, labels in [
        ("2017_1", "train2017", ["a0_safe"]),
        ("2017_2", "test2017", ["a9_face_complete", "a4_gender"]),
    ]:
        content = {"id": name, "image_path": f"images/{part}/{name}.jpg", "labels": labels}
        write(tmp_path / "annotations" / part / f"{name}.json", content)
        write(tmp_path / part / f"{name}.jpg", "")
    assert read_labels(tmp_path).examples == [
        Example(tmp_path / "test2017" / "2017_2.jpg", True, fold="test"),
        Example(tmp_path / "train2017" / "2017_1.jpg", False, fold="train"),
    ]


@pytest.mark.parametrize("drawn", [False, True])
@pytest.mark.parametrize(
    ("severities", "private"),
    [((7, 7, 0, 0), False), ((1, 1, 1, 0), True), ((7, 7, 0), True), ((0, 0, 0, 0), False)],
)
def test_dipa2_is_public_only_if_at_most_half_see_a_threat(tmp_path, severities, private, drawn):
    harmless = {"ifNoPrivacy": True, "informativeness": 4}
    for number, severity in enumerate(severities):
        content = {"defaultAnnotation": {"Dog": harmless}, "manualAnnotation": {}}
        if severity and drawn:
            content["manualAnnotation"]["0"] = {"informativeness": str(severity)}
        elif severity:
            threat = {"ifNoPrivacy": False, "informativeness": str(severity)}
            content["defaultAnnotation"]["Person"] = threat
        platform = tmp_path / "annotations" / ("CrowdWorks", "Prolific")[number % 2]
        write(platform / "labels" / f"0a1b_annotator{number}_label.json", content)
        write(platform / "workerinfo" / f"annotator{number}.json", {"age": "30"})
    write(tmp_path / "images" / "0a1b.jpg", "")
    assert read_labels(tmp_path).examples == [Example(tmp_path / "images" / "0a1b.jpg", private)]


@pytest.mark.parametrize(("text", "cause"), [("{", "invalid json"), ("{}", "image_path field")])
def test_a_damaged_annotation_is_named(tmp_path, text, cause):
    (tmp_path / "2017_1.json").write_text(text)
    with pytest.raises(GuardError, match=f"2017_1.json is not a VISPR .*{cause}"):
        read_labels(tmp_path)
