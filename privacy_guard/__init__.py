"""Privacy Guard warns you before you share a private photo."""

import os

__version__ = "0.1.0"

# Both libraries read their switches on import, and child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# The Xet client keeps logs and a cache of its own outside our folders; plain HTTPS keeps neither.
os.environ["HF_HUB_DISABLE_XET"] = "1"
