"""Deciding which columns of a dense or sparse matrix to keep."""
