"""The only place where image files are recognised and decoded."""
