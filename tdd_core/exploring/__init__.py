"""What is in a set of posts: its words, its groups, its shape over time."""
