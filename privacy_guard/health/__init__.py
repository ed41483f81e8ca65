"""What `doctor` and the status page look at, and the remedy for each fault."""
