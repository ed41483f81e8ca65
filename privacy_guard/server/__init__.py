"""The local socket through which a browser asks whether a photo may be shared."""
