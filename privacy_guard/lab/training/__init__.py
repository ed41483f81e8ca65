"""Label tables, features, fitting and evaluation."""
