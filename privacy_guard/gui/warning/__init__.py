"""The warning dialog and its safe copy."""
