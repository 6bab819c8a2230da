"""Tells a database that cannot be used just now from a fault in the service."""

import sqlite3

import asyncpg
from sqlalchemy import exc

from clinch_service.refusals import Refusal

_FULL = "The database's disk is full. Free some space, then try again."
_BUSY = "The database is busy. Try again in a moment."
_DAMAGED = "The database is damaged. Restore a backup."
_READ_ONLY = "The database cannot be written to: it is read-only."
_AWAY = "The database cannot be reached. Try again in a moment."
_FAILED = "The database's disk is full or has failed. Check it, then try again."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _FAILED,
    sqlite3.SQLITE_BUSY: "Another program is holding the database. Close it, then try again.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _AWAY,
}
# By how PostgreSQL's SQLSTATE begins. The first that fits counts.
_BY_STATE = {
    "53100": _FULL,
    "25006": _READ_ONLY,
    **dict.fromkeys(("40", "53", "55P03", "57014"), _BUSY),
    **dict.fromkeys(("08", "25P03", "28", "3D", "55000", "57", "58"), _AWAY),
    **dict.fromkeys(("42P01", "XX"), _DAMAGED),
}


class FileGoneError(OSError):
    """The SQLite file that is open is no longer the one at its path."""


def as_outage(error: BaseException) -> Refusal | None:
    cause = _cause(error)
    return Refusal("unavailable", cause) if cause else None


def _cause(error: BaseException | None) -> str | None:
    match error:
        case exc.DBAPIError():
            return _cause(error.orig) or (_AWAY if error.connection_invalidated else None)
        case exc.TimeoutError():
            return _BUSY
        case FileGoneError():
            return "The database file has been moved or deleted. Put it back, then try again."
        case OSError() | asyncpg.InterfaceError() | asyncpg.InternalClientError():
            return _AWAY
        case sqlite3.Error():
            return _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    state = getattr(error, "sqlstate", None) or ""
    return next((cause for start, cause in _BY_STATE.items() if state.startswith(start)), None)
