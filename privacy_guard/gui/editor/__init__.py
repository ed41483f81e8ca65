"""The editor for covers."""
