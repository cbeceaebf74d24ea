"""From Chinese documents to a map you can read, on the Orange canvas."""
