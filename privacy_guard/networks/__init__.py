"""The frozen backbones: download, preparation and the runtimes that run them."""
