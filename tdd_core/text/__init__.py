"""Normalise, tokenise and count. Polars works inside; plain lists and arrays come out."""
