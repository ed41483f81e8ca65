"""Which bytes of a published safetensors file make a smaller one without some of its tensors."""

import json
from collections.abc import Sequence

LENGTH_BYTES = 8
"""The file opens with the length of its header, which is JSON. The tensors follow that."""


def without(header: bytes, unused: Sequence[str]) -> tuple[bytes, list[range]]:
    """The smaller file's opening, and the runs of the published file that follow it.

    A tensor is left out if its name holds one of the `unused` words.
    """
    tensors = json.loads(header)
    tensors.pop("__metadata__", None)
    kept, runs, length = {}, list[range](), 0
    for name, tensor in sorted(tensors.items(), key=lambda pair: pair[1]["data_offsets"]):
        if any(word in name for word in unused):
            continue
        start, stop = (LENGTH_BYTES + len(header) + at for at in tensor["data_offsets"])
        kept[name] = {**tensor, "data_offsets": [length, length := length + stop - start]}
        runs.append(range(runs.pop().start if runs and runs[-1].stop == start else start, stop))
    text = json.dumps(kept, separators=(",", ":")).encode()
    text += b" " * (-len(text) % LENGTH_BYTES)  # Tensors are read in place, so they are aligned.
    return len(text).to_bytes(LENGTH_BYTES, "little") + text, runs
