"""The `zhtext` command: the canvas with the flow drawn, and workflows run with no screen."""
