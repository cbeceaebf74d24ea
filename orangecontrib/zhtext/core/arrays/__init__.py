"""Arithmetic on dense and sparse matrices that several areas share."""
