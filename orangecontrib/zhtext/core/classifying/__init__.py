"""Learning the labels of texts, and scoring that."""
