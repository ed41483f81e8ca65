"""Kinds of file. Each medium offers its metadata, its views and a copy."""
