import json
import re
import zipfile

import pytest

from privacy_guard import __version__
from privacy_guard.browser import protocol
from privacy_guard.desktop.extension import build_zips, put_in_folder
from privacy_guard.errors import GuardError
from privacy_guard.media.limits import MAX_BYTES


@pytest.fixture
def folder(tmp_path):
    return put_in_folder(tmp_path / "my extension")


def test_the_folder_holds_what_the_manifest_names_and_no_tools(folder):
    named = re.findall(r'"([\w/-]+\.(?:js|png|html))"', (folder / "manifest.json").read_text())
    assert len(named) > 10
    assert all((folder / name).is_file() for name in named)
    assert not [*folder.rglob("package*.json"), *folder.rglob("node_modules")]


def test_the_extension_agrees_with_the_app(folder):
    assert json.loads((folder / "manifest.json").read_text())["version"] == __version__
    background = "".join(path.read_text("utf-8") for path in folder.glob("background/*.js"))
    assert f"PROTOCOL = {protocol.VERSION};" in background
    assert f"MAX_BYTES = {MAX_BYTES // 2**20} * 1024 * 1024;" in background


def test_an_earlier_copy_is_brought_up_to_date(folder):
    script = folder / "content/start.js"
    current = script.read_bytes()
    script.write_text("old")
    put_in_folder(folder)
    assert script.read_bytes() == current


@pytest.mark.parametrize("content", ['{"name": "Another extension"}', "[]", "not JSON"])
def test_a_folder_with_other_things_is_left_alone(tmp_path, content):
    (tmp_path / "manifest.json").write_text(content)
    with pytest.raises(GuardError, match="already holds something else"):
        put_in_folder(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


def test_a_place_that_cannot_be_written_to_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(GuardError, match="Can't write to"):
        build_zips(tmp_path / "file" / "dist")


def test_each_store_gets_a_zip_with_its_own_keys(tmp_path, folder):
    chromium, firefox = (zipfile.ZipFile(path) for path in build_zips(tmp_path / "dist"))
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert set(chromium.namelist()) == set(firefox.namelist()) == files
    for_chromium, for_firefox = (json.loads(z.read("manifest.json")) for z in (chromium, firefox))
    assert set(for_chromium["background"]) == {"service_worker", "type"}
    assert set(for_firefox["background"]) == {"scripts", "type"}
    assert set(for_firefox) - set(for_chromium) == {"browser_specific_settings"}
    assert for_chromium["message_serialization"] == "structured_clone"


def test_the_zips_are_reproducible(tmp_path):
    first, second = ([p.read_bytes() for p in build_zips(tmp_path / name)] for name in "ab")
    assert first == second
