"""What the labels of a category mean: their order, and their worth as ratings."""
