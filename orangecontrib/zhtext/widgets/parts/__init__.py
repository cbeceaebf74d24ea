"""Pieces that widgets are built from. Discovery skips sub-packages."""
