"""From tokens to a weighted term matrix."""
