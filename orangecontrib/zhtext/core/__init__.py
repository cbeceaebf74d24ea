"""The mathematics and the language. Imports neither Orange nor Qt, so workers start quickly."""
