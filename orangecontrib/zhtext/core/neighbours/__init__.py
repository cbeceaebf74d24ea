"""The nearest-neighbour search that the maps share."""
