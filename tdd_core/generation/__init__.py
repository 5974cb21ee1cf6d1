"""Generators of new posts: one interface, and a file for each method."""
