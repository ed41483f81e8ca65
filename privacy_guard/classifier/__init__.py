"""UDF, categories and tags, on arrays."""
