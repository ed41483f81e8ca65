"""Per-user install, upgrade and removal."""
