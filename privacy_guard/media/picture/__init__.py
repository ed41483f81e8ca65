"""Still and animated pictures. This is the only package that decodes them."""
