"""Whether everything is in order, and the remedy where it is not. It looks, and changes nothing."""
