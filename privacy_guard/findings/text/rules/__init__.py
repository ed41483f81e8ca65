"""One rule for each kind of private text."""
