"""Where the photos inside a picture lie. It needs numpy and Pillow alone, for a quick start."""
