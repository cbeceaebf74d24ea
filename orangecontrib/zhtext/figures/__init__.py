"""What a plot shows, as data, and the web page. Imports no Qt."""
