"""Read a JPEG's coefficients and write them anew, which loses nothing but what a decoder skips."""

import subprocess
import sys

_SECONDS = 60
_PROGRAM = """
import sys
sys.path[:] = sys.argv[1:]
from mozjpeg_lossless_optimization import optimize
sys.stdout.buffer.write(optimize(sys.stdin.buffer.read()))
"""


def repacked(data: bytes) -> bytes:
    """A progressive JPEG. Raises `ValueError`.

    MozJPEG ends its whole process when a damaged file has a value that it can't write, so it gets
    a process of its own.
    """
    flag = "-I" if sys.flags.isolated else "-P"  # Either keeps the current folder out of imports.
    try:
        return subprocess.run(
            [sys.executable, flag, "-c", _PROGRAM, *map(str, sys.path)],
            input=data,
            capture_output=True,
            check=True,
            timeout=_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout
    except subprocess.SubprocessError as error:
        raise ValueError("the scans can't be packed anew") from error
