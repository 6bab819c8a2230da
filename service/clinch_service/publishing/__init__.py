"""A static copy of the public pages, kept up to date somewhere else."""
