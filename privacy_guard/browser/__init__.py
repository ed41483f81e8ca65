"""The socket that the browser extension talks to, and the review of its uploads."""
