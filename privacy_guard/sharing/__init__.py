"""What warns, what a copy covers, and what may leave. Nothing here reads a file."""
