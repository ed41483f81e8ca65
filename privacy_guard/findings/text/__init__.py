"""Find lines of text, read them, and match the rules against them."""
