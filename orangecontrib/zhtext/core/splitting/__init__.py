"""Splitting documents into chapters, paragraphs, sentences, clauses or even lengths."""
