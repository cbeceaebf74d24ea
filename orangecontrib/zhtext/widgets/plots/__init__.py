"""Plots and their parts."""
