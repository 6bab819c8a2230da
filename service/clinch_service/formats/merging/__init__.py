"""Laying one file over another, or over a live section."""
