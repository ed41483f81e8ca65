"""From bytes to upright sRGB frames."""
