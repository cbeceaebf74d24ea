"""A map as one HTML file that needs no network."""
