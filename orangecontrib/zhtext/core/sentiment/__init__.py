"""Whether a text praises or complains."""
