"""Data sets, generators and results on disk."""
