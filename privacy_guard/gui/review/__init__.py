"""The list of files that wait in folders."""
