"""Time the product against the paper's pipeline, written the stock way, in one run.

python -m tests.benchmarks.speed
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from privacy_guard import paths
from privacy_guard.networks.catalog import backbones_for
from tests import pictures
from tests.command import run

FILES = 30
KINDS = {
    "0.3 MP JPEG": ((640, 480), "jpg"),
    "12 MP JPEG": ((4032, 3024), "jpg"),
    "48 MP JPEG": ((8064, 6048), "jpg"),
    "12 MP HEIC": ((4032, 3024), "heic"),
    "4K PNG": ((3840, 2160), "png"),
}


def photo(size, suffix, folder):
    """An enlarged photograph with sensor-like grain, so that it is no easier than a phone's."""
    image = pictures.temple().resize(size, Image.Resampling.BICUBIC)
    if suffix != "png":
        grain = np.random.default_rng(0).normal(0, 4, (size[1], size[0], 1)).astype(np.int16)
        image = Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8))
    path = folder / f"{size[0]}.{suffix}"
    image.save(path, quality=50 if suffix == "heic" else 92)
    return path


def stock_pipeline():
    """Pillow's full decode, then ResNet-50 in eager float32. No tags, and no classifier either."""
    import torch
    from safetensors.torch import load_file
    from torchvision import models, transforms

    network = models.resnet50().eval()
    [resnet] = backbones_for(["resnet50.47"], paths.models_dir())
    network.load_state_dict(load_file(resnet.weights))
    normalise = transforms.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
    prepare = transforms.Compose([transforms.Resize((224, 224)), transforms.ToTensor(), normalise])

    def verdict(path):
        with torch.inference_mode():
            network(prepare(Image.open(path).convert("RGB"))[None])

    return verdict


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def median(action, path):
    return statistics.median(seconds(action, path) for _ in range(9))


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["PRIVACY_GUARD_MODELS"] = str(paths.models_dir())
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from privacy_guard.app import App

    qt = QApplication([])  # noqa: F841 (must outlive the widgets)
    stock = stock_pipeline()

    def in_window(path):
        loop = QEventLoop()
        app.batches.finished.connect(loop.quit)
        app.batches.check_paths([path])
        loop.exec()

    with tempfile.TemporaryDirectory() as folder:
        os.environ["PRIVACY_GUARD_HOME"] = folder
        app = App(paths.models_dir())
        app.start()
        app.checker.wait_until_loaded()
        print(f"{'':12}{'stock':>9}{'window, one':>18}{'check, many':>18}{'check, cold':>13}")
        for name, (size, suffix) in KINDS.items():
            path = photo(size, suffix, Path(folder))
            baseline, window = median(stock, path), median(in_window, path)
            cold = min(seconds(run, "check", path) for _ in range(2))
            many = (seconds(run, "check", *[path] * (FILES + 1)) - cold) / FILES
            cells = "".join(f"{t * 1e3:8.0f} ms ({t / baseline:.2f})" for t in (window, many))
            print(f"{name:12}{baseline * 1e3:6.0f} ms{cells}{cold:11.2f} s", flush=True)
        app.stop()


if __name__ == "__main__":
    main()
