"""From raw text to tokens: cleaning, cutting, word lists and parts of speech."""
