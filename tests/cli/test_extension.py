import zipfile

from tests.command import run


def test_it_prints_the_folder_and_says_how_to_load_it(home):
    finished = run("extension")
    assert (finished.returncode, finished.stdout) == (0, f"{home / 'extension'}\n")
    assert (home / "extension" / "manifest.json").is_file()
    assert "chrome://extensions" in finished.stderr
    assert "about:debugging" in finished.stderr


def test_it_builds_a_zip_for_each_store(tmp_path):
    chromium, firefox = run("extension", "--zip", tmp_path).stdout.splitlines()
    assert chromium.endswith("-chromium.zip")
    assert "manifest.json" in zipfile.ZipFile(firefox).namelist()


def test_it_leaves_a_full_folder_alone(tmp_path):
    (tmp_path / "letter.txt").touch()
    finished = run("extension", tmp_path)
    assert finished.returncode == 2
    assert "already holds something else" in finished.stderr
