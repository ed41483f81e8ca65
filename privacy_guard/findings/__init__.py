"""What a glance misses: metadata, hidden content, text, codes, concepts and faces."""
