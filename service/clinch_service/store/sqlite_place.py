"""Whether a SQLite file lies where it is unsafe to keep it open. Backups are safe anywhere."""

import os
import re
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

import psutil

_NETWORK_FILE_SYSTEMS = re.compile(
    r"nfs\d?|cifs|smb(fs|\d)|afpfs|afs|9p|webdav|davfs|(fuse\.)?(sshfs|rclone|gvfsd-fuse)"
)
# An account's name may follow, as in "OneDrive - Chess Club" or "Dropbox (Personal)".
_SYNCED_NAMES = re.compile(
    r"(OneDrive|Dropbox|Google ?Drive|My Drive|iCloud ?Drive|Nextcloud|ownCloud|pCloud ?Drive)"
    r"( - .+| \(.+\))?|Mobile Documents|CloudStorage",
    re.IGNORECASE,
)
# What Dropbox, Google Drive and Syncthing keep at the top of a folder, whatever it is called.
_SYNCED_MARKS = (".dropbox.cache", ".tmp.drivedownload", ".shortcut-targets-by-id", ".stfolder")
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")

_ADVICE = (
    "Stop Clinchboard, and move the database to a folder that is on this computer alone. "
    "Backups are safe in either place."
)


def warning_about(path: Path) -> str | None:
    """It names no folder, since an invited director reads it too."""
    path = path.resolve()
    if is_on_a_share(path):
        risk = "is on a network drive, where a dropped connection can damage it"
    elif any(map(_is_synced, path.parents)):
        risk = "is in a synced folder, such as OneDrive or Dropbox, where syncing can damage it"
    else:
        return None
    return f"The database {risk} and lose results. {_ADVICE}"


def is_on_a_share(resolved: PurePath) -> bool:
    if isinstance(resolved, PureWindowsPath):
        # Resolving has turned a mapped drive's letter into its \\server\share.
        return not resolved.drive.endswith(":")
    kinds: dict[PurePath, str] = {
        PurePosixPath(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)
    }
    kind = next((kinds[folder] for folder in resolved.parents if folder in kinds), "")
    return bool(_NETWORK_FILE_SYSTEMS.fullmatch(kind))


def _is_synced(folder: Path) -> bool:
    return (
        bool(_SYNCED_NAMES.fullmatch(folder.name))
        or any(folder == Path(os.environ.get(name, "")) for name in _ONEDRIVE_VARIABLES)
        # Unlike Path.exists, this takes a folder that may not be read for a no.
        or any(os.path.lexists(folder / mark) for mark in _SYNCED_MARKS)
    )
