"""Faces, plates, documents and screens, by an object detector."""
