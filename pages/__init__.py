"""One file for each page: widgets in, one core call, charts out."""
