"""Fitting a process to its machine."""
