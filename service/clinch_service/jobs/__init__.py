"""Scheduled sweeps. Deadlines are in the tables, so a sweep may run late, twice or anywhere."""
