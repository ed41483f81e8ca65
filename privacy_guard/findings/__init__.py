"""What a view shows beyond its verdict: text, codes, concepts and faces."""
