import subprocess
import sys
import zipfile
from pathlib import Path

from tests.command import json_lines


def test_a_built_wheel_checks_a_photo_outside_the_checkout(backbones, tmp_path, private_photo):
    root = Path(__file__).resolve().parents[1]
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=root, check=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert (site / "privacy_guard" / "resources" / "icons" / "app.svg").is_file()
    assert list((site / "privacy_guard" / "extension").rglob("manifest.json"))

    # The working folder comes first on the path, ahead of the installed checkout.
    check = [sys.executable, "-m", "privacy_guard", "check", "--json", private_photo]
    [report] = json_lines(subprocess.run(check, cwd=site, capture_output=True, text=True))
    assert report["verdict"] == "private"
