"""Copies of a picture, stripped or covered."""
