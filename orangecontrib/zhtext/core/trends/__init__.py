"""How something varies over time, through a book or between groups."""
