"""Watch folders, and deal with what arrives in them. watchdog is used nowhere else."""
