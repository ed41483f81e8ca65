"""Labelled data, fitting and evaluation."""
