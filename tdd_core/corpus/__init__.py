"""Posts as data: the Corpus, its readers and its preparation."""
