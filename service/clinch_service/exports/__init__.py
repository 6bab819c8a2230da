"""Reports out: the prizes, pending prizes, standings and set-up, in files for people."""

from clinch_service.exports.columns import COLUMNS
from clinch_service.exports.export import FORMATS, KINDS, MEDIA_TYPES, Entry, Export, export

__all__ = ["COLUMNS", "FORMATS", "KINDS", "MEDIA_TYPES", "Entry", "Export", "export"]
