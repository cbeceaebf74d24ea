"""Vectors of texts from a language model, which runs on this computer."""
