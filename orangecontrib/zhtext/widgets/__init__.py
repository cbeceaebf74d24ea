"""The Chinese Text category of the canvas."""

NAME = "Chinese Text"
DESCRIPTION = "From Chinese documents to a map you can read."
ICON = "icons/category.svg"
BACKGROUND = "#F6C9B8"
PRIORITY = 120
