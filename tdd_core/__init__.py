"""TDD Studio."""
