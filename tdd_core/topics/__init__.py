"""Clusters, topic models and word vectors."""
