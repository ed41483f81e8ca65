"""Where the networks run."""

import ctypes
import sys
from enum import StrEnum


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


def has_nvidia_gpu() -> bool:
    return cuda_version() > 0


def cuda_version() -> int:
    """The newest that the driver runs, such as 13000 for 13.0, or 0 without an NVIDIA GPU."""
    # Ask the driver itself: asking torch would cost every CPU start several seconds.
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return 0
    count, version = ctypes.c_int(), ctypes.c_int()
    failed = driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count))
    if not failed and count.value > 0:
        driver.cuDriverGetVersion(ctypes.byref(version))
    return version.value
