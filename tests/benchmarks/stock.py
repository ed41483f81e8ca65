"""The baselines, written as each library's documentation has it.

python -m tests.benchmarks.stock PHOTO    is a cold start with both networks.
"""

import sys

import torch
from PIL import Image
from safetensors.torch import load_file
from torchvision import models, transforms

from privacy_guard import paths
from privacy_guard.networks.catalog import all_backbones

SIGLIP, RESNET, OWLVIT = all_backbones(paths.models_dir())


def paper_pipeline():
    """Pillow's full decode, then ResNet-50 in eager float32. No tags, and no classifier either."""
    network = models.resnet50().eval()
    network.load_state_dict(load_file(RESNET.weights))
    normalise = transforms.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
    return _pipeline(network, normalise)


def siglip_pipeline():
    from transformers import SiglipVisionConfig, SiglipVisionModel

    network = SiglipVisionModel.from_pretrained(SIGLIP.folder, config=SiglipVisionConfig())
    return _pipeline(network, transforms.Normalize(0.5, 0.5))


def _pipeline(network, normalise):
    prepare = transforms.Compose([transforms.Resize((224, 224)), transforms.ToTensor(), normalise])

    def verdict(path):
        with torch.inference_mode():
            network(prepare(Image.open(path).convert("RGB"))[None])

    return verdict


if __name__ == "__main__":
    for pipeline in (paper_pipeline(), siglip_pipeline()):
        pipeline(sys.argv[1])
    print("done", flush=True)


def detector_pass():
    """OWL-ViT in transformers, on the whole picture, with the phrases' embeddings at hand."""
    from safetensors.torch import load_file
    from transformers import OwlViTConfig, OwlViTForObjectDetection, OwlViTImageProcessor

    model, prepare = OwlViTForObjectDetection(OwlViTConfig()).eval(), OwlViTImageProcessor()
    model.load_state_dict(load_file(OWLVIT.weights), strict=False)

    @torch.inference_mode()
    def boxes(path):
        pixels = prepare(Image.open(path).convert("RGB"), return_tensors="pt").pixel_values
        grid = model.image_embedder(pixels)[0]
        patches = grid.flatten(1, 2)
        model.class_predictor(patches, torch.ones(1, 2, 512))
        return model.box_predictor(patches, grid)

    return boxes
