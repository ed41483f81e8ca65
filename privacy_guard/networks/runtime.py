"""Run backbones on the best device that works."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from privacy_guard.arrays import Features, Pixels
from privacy_guard.device import Device, has_nvidia_gpu
from privacy_guard.errors import SetupNeededError
from privacy_guard.messages import Message
from privacy_guard.networks.catalog import Backbone
from privacy_guard.networks.onnx_engine import OnnxEngine
from privacy_guard.networks.probe import Engine, Probe


def require(backbone: Backbone) -> None:
    if not backbone.is_prepared:
        raise SetupNeededError("model_not_set_up", model=backbone.title)


def cpu_engine(backbone: Backbone) -> Engine:
    require(backbone)
    try:
        return _proven(OnnxEngine(backbone.prepared, backbone.layers), backbone)
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise SetupNeededError("model_damaged", model=backbone.title) from error


def cuda_engine(backbone: Backbone) -> Engine:
    if not has_nvidia_gpu():
        raise RuntimeError("no NVIDIA GPU or driver was found")
    return torch_engine(backbone, "cuda")


def torch_engine(backbone: Backbone, device: str) -> Engine:
    """In half precision, unless the device gets that wrong."""
    from privacy_guard.networks.torch_engine import TorchEngine

    with suppress(RuntimeError):
        return _proven(TorchEngine(backbone, device, half=True), backbone)
    return _proven(TorchEngine(backbone, device), backbone)


def _proven(engine: Engine, backbone: Backbone) -> Engine:
    if not Probe.load(backbone.probe).passes(engine, backbone.min_cosine):
        raise RuntimeError(f"{backbone.title} gave a wrong result for the test picture")
    return engine


class Runtime:
    """Features for a picture or a stack. If CUDA fails the CPU takes over; `notice` says why."""

    def __init__(
        self,
        backbones: Sequence[Backbone],
        device: Device,
        gpu_engine: Callable[[Backbone], Engine] = cuda_engine,
    ) -> None:
        self._backbones = backbones
        self.notice = ""
        if device is Device.CUDA or (device is Device.AUTO and has_nvidia_gpu()):
            try:
                self._engines = [gpu_engine(backbone) for backbone in backbones]
                self.device = Device.CUDA
            except Exception as error:
                self._fall_back(error)
        else:
            self._use_cpu()

    def __call__(self, pixels: Pixels) -> Features:
        try:
            return {k: v for engine in self._engines for k, v in engine(pixels).items()}
        except Exception as error:
            if self.device is Device.CPU:
                raise
            self._fall_back(error)
            return self(pixels)

    def close(self) -> None:
        self._engines = []
        if self.device is Device.CUDA:
            import torch

            torch.cuda.empty_cache()  # Otherwise torch keeps the card's memory for itself.

    def _use_cpu(self) -> None:
        self._engines = [cpu_engine(backbone) for backbone in self._backbones]
        self.device = Device.CPU

    def _fall_back(self, error: Exception) -> None:
        cause = str(error).split("\n")[0].rstrip(".")
        self.notice = Message("gpu_unusable", cause=cause)
        self._use_cpu()
