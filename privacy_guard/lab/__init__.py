"""Training, and the papers' studies."""
