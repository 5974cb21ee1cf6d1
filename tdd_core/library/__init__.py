"""Stored work as its owners see it: listing, renaming, deleting, and saving it as a file."""
