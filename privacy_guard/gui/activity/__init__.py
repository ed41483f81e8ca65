"""Recent checks, moved files and corrections."""
