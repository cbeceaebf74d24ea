"""Which words matter, and where they stand in a text."""
