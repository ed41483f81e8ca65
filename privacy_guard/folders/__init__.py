"""Watched folders, outboxes, safe moves and the holding folder."""
