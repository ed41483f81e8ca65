"""The network alone on a GPU, against eager float32."""

import numpy as np
import torch

from privacy_guard import paths
from privacy_guard.networks.catalog import all_backbones
from privacy_guard.networks.runtime import cuda_engine
from privacy_guard.networks.torch_engine import load_network
from tests.benchmarks.timing import median


def main(top):
    if not torch.cuda.is_available():
        print("Skipped: there is no GPU.")
        return
    siglip = all_backbones(paths.models_dir())[0]
    pictures = np.random.default_rng(0).integers(0, 256, (1024, 224, 224, 3), np.uint8)
    engine, network = cuda_engine(siglip), load_network(siglip).cuda()

    @torch.inference_mode()
    def eager(picture):
        return [output.cpu() for output in network(torch.tensor(picture[None], device="cuda"))]

    stock, ours = (median(each, pictures[0], rounds=200) for each in (eager, engine))
    print(f"One picture: {ours * 1e3:.2f} ms, eager {stock * 1e3:.2f} ms ({ours / stock:.2f})")
    print(f"In batches: {len(pictures) / median(engine, pictures):,.0f} pictures a second")
