"""Connecting a browser."""
