import platform
import re
import sys
import tomllib
from importlib.metadata import requires

import pytest

from installer import ROOT, torch_build
from installer.environment import Environment
from installer.torch_build import Build, index_for, suitable_build
from privacy_guard.errors import ToolError


@pytest.mark.parametrize(
    ("system", "driver", "index"),
    [
        ("linux", 0, "cpu"),
        ("linux", 12080, "cpu"),
        ("linux", 13010, None),
        ("win32", 0, None),
        ("win32", 13000, "cu132"),
        ("darwin", 0, None),
    ],
)
def test_the_build_follows_the_system_and_its_driver(monkeypatch, system, driver, index):
    monkeypatch.setattr(torch_build, "cuda_version", lambda: driver)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        chosen, configured = index_for(None, {"timeout"}), index_for(None, {"index-url"})
    assert (chosen and chosen.rpartition("/")[2], configured) == (index, None)


def test_an_intel_mac_is_refused_before_anything_is_fetched(macos, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    with pytest.raises(ToolError, match="Apple silicon"):
        suitable_build()


def test_the_cuda_version_is_that_of_the_pinned_torch():
    toolkits = re.findall(r"cuda-toolkit\S*==(\d+)\.(\d+)", " ".join(requires("torch")))
    if not toolkits:
        pytest.skip("This build of torch names no CUDA")
    assert {"".join(toolkit) for toolkit in toolkits} == {index_for(Build.CUDA, ())[-3:]}


@pytest.mark.parametrize("configured", [False, True])
def test_pips_own_settings_decide_and_a_dead_index_is_no_obstacle(
    tmp_path, monkeypatch, configured
):
    for name in ("INDEX_URL", "EXTRA_INDEX_URL", "FIND_LINKS", "NO_INDEX"):
        monkeypatch.delenv(f"PIP_{name}", raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", "/dev/null")
    if configured:
        monkeypatch.setenv("PIP_INDEX_URL", tmp_path.as_uri())
    monkeypatch.setattr(torch_build, "suitable_build", lambda: Build.CPU)
    environment, asked = Environment(tmp_path), []
    environment.python = sys.executable

    def refuse(*arguments):
        asked.extend(arguments)
        raise ToolError("No answer.")

    monkeypatch.setattr(environment, "pip", refuse)
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    environment.install_torch(needs)
    packages = [word.split("==")[0] for word in asked[-2:]]
    assert packages == ([] if configured else ["torch", "torchvision"])
