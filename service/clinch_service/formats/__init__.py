"""The director's own files and announcements, read into sections and prize set-ups."""

from clinch_service.formats.announcement.reader import Announcement, read_announcement
from clinch_service.formats.files import read_files, read_setup
from clinch_service.formats.merging.matching import choose_reading
from clinch_service.formats.merging.merge import merge
from clinch_service.formats.merging.questions import Merge, Question
from clinch_service.formats.reading import MOST_BYTES, Reading

__all__ = [
    "MOST_BYTES",
    "Announcement",
    "Merge",
    "Question",
    "Reading",
    "choose_reading",
    "merge",
    "read_announcement",
    "read_files",
    "read_setup",
]
