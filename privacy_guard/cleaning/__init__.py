"""Safe copies: metadata stripped, and areas covered."""
