import csv

from privacy_guard.studies.folder import Folder


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "@home", "-x", 'a,"b"\nc', "café"]
    Folder(tmp_path).table("t", [{"tag": name, "lead": -0.5} for name in names])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["tag"] for row in rows] == ["'=1+1", "'@home", "'-x", 'a,"b"\nc', "café"]
    assert {row["lead"] for row in rows} == {"-0.5"}


def test_steps_outlive_an_interruption_in_mid_line(tmp_path):
    assert Folder(tmp_path).step(["a"], lambda: 1) == 1
    [steps] = tmp_path.iterdir()
    steps.write_text(steps.read_text() + '\n{"[\\"b')
    assert Folder(tmp_path).step(["b"], lambda: 2) == 2
    resumed = Folder(tmp_path)
    assert [resumed.step([key], lambda: 0) for key in "abc"] == [1, 2, 0]
