"""Teaching the two small models that read the text of a screenshot."""
