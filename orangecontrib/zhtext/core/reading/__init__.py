"""Files and folders into named columns of strings, a module for each format."""
