from privacy_guard.lab.studies.output import Folder
from tests.tables import rows


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "@home", "-x", 'a,"b"\nc', "café"]
    Folder(tmp_path).table("t", [{"tag": name, "lead": -0.5} for name in names])
    saved = rows(tmp_path / "t.csv")
    assert [row["tag"] for row in saved] == ["'=1+1", "'@home", "'-x", 'a,"b"\nc', "café"]
    assert {row["lead"] for row in saved} == {"-0.5"}


def test_steps_outlive_an_interruption_in_mid_line(tmp_path):
    assert Folder(tmp_path).step(["a"], lambda: 1) == 1
    [steps] = tmp_path.iterdir()
    steps.write_text(steps.read_text() + '\n{"[\\"b')
    assert Folder(tmp_path).step(["b"], lambda: 2) == 2
    resumed = Folder(tmp_path)
    assert [resumed.step([key], lambda: 0) for key in "abc"] == [1, 2, 0]
