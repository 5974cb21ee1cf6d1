"""How positive or negative a post is."""
