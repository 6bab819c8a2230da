"""Telling a file's format from its content, and reading files that belong together."""

import re
from collections.abc import Iterable

from clinch import InputError, PrizeSetup
from clinch_service.formats.reading import Reading, at, check_size
from clinch_service.formats.section_file import load_json, read_section_file, setup_in
from clinch_service.formats.text import decode
from clinch_service.formats.trf import is_trf, read_trf


def read_files(files: Iterable[tuple[str, bytes]], *, update: bool = False) -> list[Reading]:
    """The sections in these files, in order. Raises only InputError."""
    readings = []
    for name, data in files:
        with at(name):
            check_size(len(data))
            text = decode(data)
            if re.match(r"\s*[{\[]", text):
                readings += read_section_file(load_json(text))
            elif is_trf(text):
                readings.append(read_trf(text))
            else:
                raise InputError("is not in a format that can be read")
    return readings


def read_setup(name: str, data: bytes) -> PrizeSetup:
    """The `prizes` and `rules` of a JSON set-up or section file."""
    with at(name):
        check_size(len(data))
        return setup_in(load_json(decode(data)))
