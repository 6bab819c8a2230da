"""The director's own files and announcements, read into sections and prize set-ups."""

from clinch_service.formats.files import read_files, read_setup
from clinch_service.formats.reading import MOST_BYTES, Reading

__all__ = ["MOST_BYTES", "Reading", "read_files", "read_setup"]
