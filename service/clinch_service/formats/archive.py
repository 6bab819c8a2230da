"""Zip files, which is also what workbooks are."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from clinch import InputError
from clinch_service.formats.reading import check_size

_MOST_MEMBERS = 1_000


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(data: bytes) -> dict[str, bytes]:
    """The files inside, less those that an operating system adds."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > _MOST_MEMBERS:
                raise InputError(f"holds more than the limit of {_MOST_MEMBERS:,} files")
            check_size(sum(member.file_size for member in members))
            return {
                member.filename: _read(archive, member)
                for member in members
                if not (member.is_dir() or PurePosixPath(member.filename).name.startswith("."))
            }
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, IndexError):
        raise InputError("the zip file or workbook is damaged, unfinished or locked") from None


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these two methods can be stopped at the size that was checked.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("is packed in an unusual way; make an ordinary zip", member.filename)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
