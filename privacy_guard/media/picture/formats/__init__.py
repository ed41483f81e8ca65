"""Parsers for the containers and metadata blocks of pictures."""
