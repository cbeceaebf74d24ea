"""Table in, Table out: the scripting interface."""
