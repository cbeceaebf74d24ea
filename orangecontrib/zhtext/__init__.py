"""From Chinese documents to a map you can read, on the Orange canvas."""

from .saved.version_1_names import serve_version_1_names

serve_version_1_names()
