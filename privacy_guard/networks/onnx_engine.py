"""A prepared network run by ONNX Runtime, so that a CPU start does not import torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from privacy_guard.arrays import Features, Pixels

# Builds for Windows that report through its event tracing ignore ORT_DISABLE_TELEMETRY.
onnxruntime.disable_telemetry_events()


def open_session(model: Path, threads: int = 0) -> onnxruntime.InferenceSession:
    """With no number of threads, one for each core."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads
    # Threads that spin while they wait gain 2% on an idle machine, and on a busy one waste cores.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


class OnnxEngine:
    def __init__(self, model: Path, layers: Sequence[str]) -> None:
        self._layers = layers
        self._session = open_session(model)

    def __call__(self, pixels: Pixels) -> Features:
        # One image at a time: int8 ranges are found per call, so a batch would couple its images.
        pictures = pixels.reshape(-1, 1, *pixels.shape[-3:])
        outputs = [self._session.run(None, {"pixels": picture}) for picture in pictures]
        return dict(zip(self._layers, map(np.concatenate, zip(*outputs, strict=True)), strict=True))
