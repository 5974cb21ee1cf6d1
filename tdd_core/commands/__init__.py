"""Subcommands of `tdd-studio`, and the options that they share."""
