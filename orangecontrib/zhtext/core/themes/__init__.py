"""Finding groups of documents."""
